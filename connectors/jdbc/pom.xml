<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.wakeline</groupId>
    <artifactId>wakeline</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>wakeline-jdbc</artifactId>
  <description>What the connectors of SQL databases share.</description>

  <dependencies>
    <dependency>
      <groupId>io.wakeline</groupId>
      <artifactId>wakeline-spi</artifactId>
    </dependency>
  </dependencies>
</project>
