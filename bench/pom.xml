<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.wakeline</groupId>
    <artifactId>wakeline</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>wakeline-bench</artifactId>
  <description>Times Wakeline beside its peers.</description>

  <dependencies>
    <dependency>
      <groupId>io.wakeline</groupId>
      <artifactId>wakeline-testkit</artifactId>
    </dependency>
  </dependencies>
</project>
