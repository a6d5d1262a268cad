<?xml version="1.0" encoding="UTF-8"?>
<Configuration shutdownHook="disable">
  <Appenders>
    <Console name="json" target="SYSTEM_OUT" follow="true">
      <JsonTemplateLayout eventTemplateUri="classpath:LambdaJsonLayout.json"/>
    </Console>
  </Appenders>
  <Loggers>
    <Logger name="deltagate" level="info" additivity="false">
      <AppenderRef ref="json"/>
    </Logger>
    <!-- The Excel 97 reader's warnings may quote the input. -->
    <Logger name="org.apache.poi" level="off"/>
    <!-- Below this level libraries log requests, which hold records. The second limit outlasts a raised log level. -->
    <Root level="warn">
      <AppenderRef ref="json" level="warn"/>
    </Root>
  </Loggers>
</Configuration>
