<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.deltagate</groupId>
    <artifactId>deltagate-functions</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>deltagate-functions-files</artifactId>
  <description>The handlers for S3 and Step Functions.</description>

  <properties>
    <function.jar>${project.build.directory}/deltagate-files.jar</function.jar>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.deltagate</groupId>
      <artifactId>deltagate-functions-common</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.deltagate</groupId>
      <artifactId>deltagate-uploads</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
