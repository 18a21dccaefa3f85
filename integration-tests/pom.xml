<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.inputformats</groupId>
    <artifactId>spark-inputformats-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>spark-inputformats-integration-tests</artifactId>
  <description>The packaged jar on real Spark, HDFS and PostgreSQL; the benchmark</description>

  <properties>
    <spark.version>4.3.0</spark.version>
    <scala.version>2.13</scala.version>
    <hadoop.version>3.5.0</hadoop.version>
    <!-- The JDBC URL of a PostgreSQL for the dbinput tests. Empty leaves them to H2 alone. -->
    <postgres/>
    <!-- The host, port and database of a MariaDB, for the tests of its ways. Empty skips them. -->
    <mariadb/>
    <!-- The jar of release 0.1.0. Empty skips the test of the tables that it stores. -->
    <released/>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.inputformats</groupId>
      <artifactId>spark-inputformats</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_${scala.version}</artifactId>
      <version>${spark.version}</version>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>2.5.252</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <version>42.7.15</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <version>3.54.1.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.mysql</groupId>
      <artifactId>mysql-connector-j</artifactId>
      <version>8.4.0</version>
      <scope>test</scope>
    </dependency>
    <!-- For a metastore, and for the Derby that comes with it. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-hive_${scala.version}</artifactId>
      <version>${spark.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-minicluster</artifactId>
      <version>${hadoop.version}</version>
      <scope>test</scope>
      <!-- Hadoop's client jars are the ones that Spark ships. -->
      <exclusions>
        <exclusion><groupId>org.apache.hadoop</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <!-- Classes compiled against one Spark do not link against another. -->
    <directory>${project.basedir}/target/spark-${spark.version}</directory>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration><skipIfEmpty>true</skipIfEmpty></configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <!-- For bin/inputformats and bin/benchmark. -->
          <execution>
            <id>runtime</id>
            <phase>package</phase>
            <goals><goal>build-classpath</goal></goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeGroupIds>io.github.inputformats</excludeGroupIds>
              <outputFile>${project.build.directory}/runtime.classpath</outputFile>
            </configuration>
          </execution>
          <execution>
            <id>test</id>
            <phase>package</phase>
            <goals><goal>build-classpath</goal></goals>
            <configuration>
              <excludeGroupIds>io.github.inputformats</excludeGroupIds>
              <outputFile>${project.build.directory}/test.classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <argLine>-Xmx2g @${maven.multiModuleProjectDirectory}/config/spark-jvm.args</argLine>
          <skipITs>${skipTests}</skipITs>
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
          <environmentVariables>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
            <LC_ALL>C.UTF-8</LC_ALL>
          </environmentVariables>
          <systemPropertyVariables>
            <project.root>${maven.multiModuleProjectDirectory}</project.root>
            <log4j2.configurationFile>${maven.multiModuleProjectDirectory}/config/quiet-log4j2.properties</log4j2.configurationFile>
            <corpus>${corpus}</corpus>
            <postgres>${postgres}</postgres>
            <mariadb>${mariadb}</mariadb>
            <released>${released}</released>
            <derby.stream.error.file>${project.build.directory}/derby.log</derby.stream.error.file>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals><goal>integration-test</goal><goal>verify</goal></goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>spark-3.5</id>
      <properties>
        <spark.version>${oldest.spark.version}</spark.version>
        <scala.version>2.12</scala.version>
        <hadoop.version>${oldest.hadoop.version}</hadoop.version>
      </properties>
    </profile>
  </profiles>
</project>
