<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.deltagate</groupId>
    <artifactId>deltagate-functions</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>deltagate-functions-api</artifactId>
  <description>The handler behind API Gateway.</description>

  <properties>
    <function.jar>${project.build.directory}/deltagate-api.jar</function.jar>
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
      <!-- The routes bring it, without the readers that pages never need. -->
      <exclusions>
        <exclusion>
          <groupId>dev.deltagate</groupId>
          <artifactId>deltagate-formats</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.deltagate</groupId>
      <artifactId>deltagate-api</artifactId>
      <version>${project.version}</version>
      <!-- Pages are never zipped, XML, HTML, workbooks or Parquet. -->
      <exclusions>
        <exclusion>
          <groupId>org.apache.commons</groupId>
          <artifactId>commons-compress</artifactId>
        </exclusion>
        <exclusion>
          <groupId>com.fasterxml.woodstox</groupId>
          <artifactId>woodstox-core</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.jsoup</groupId>
          <artifactId>jsoup</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.apache.poi</groupId>
          <artifactId>poi</artifactId>
        </exclusion>
        <exclusion>
          <groupId>blue.strategic.parquet</groupId>
          <artifactId>parquet-floor</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.crac</groupId>
      <artifactId>crac</artifactId>
      <version>1.5.0</version>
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
