package io.github.inputformats.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.tngtech.archunit.core.domain.JavaClass;
import io.github.inputformats.spark.compat.SparkFeature;
import io.github.inputformats.spark.compat.SparkMethod;
import java.io.IOException;
import java.io.StringWriter;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.WriterAppender;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.NOPLoggerFactory;

/** A build of Spark that lacks one of the internals that we use loses only what needs that. */
@Tag(SparkTest.SLOW)
class MissingInternalsIT extends SparkTest {
  /** A source cannot be found, or cannot write a file, without these. */
  private static final String ESSENTIAL =
      ".*\\.(FileDataSourceV2|FileFormat|OutputWriter|OutputWriterFactory|LogicalPlan|SessionState)";

  private static final String EXECUTION = "org.apache.spark.sql.execution.";

  private void loadAndSave(SparkSession session) {
    SparkSession.setActiveSession(session);
    Dataset<Row> read = session.read().format("lines").load(write("in", "a\nb\n"));
    read.write().format("lines").mode("overwrite").save(dir + "/out");
    assertThat(rows(session.read().format("lines").load(dir + "/out"))).containsExactly("a", "b");
  }

  /** Gives a method a signature that Spark does not have, while the work runs. */
  private static void without(SparkMethod method, Runnable work)
      throws ReflectiveOperationException {
    Field signature = SparkMethod.class.getDeclaredField("signature");
    signature.setAccessible(true);
    String own = (String) signature.get(method);
    signature.set(method, own.replace("(", "(Changed, "));
    try {
      assertThat(method.exists()).isFalse();
      work.run();
    } finally {
      signature.set(method, own);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aPlainLoadAndSaveNeedNoReflectedMethod(SparkMethod method) throws Exception {
    without(method, () -> List.of(spark, withoutExtension()).forEach(this::loadAndSave));
  }

  @ParameterizedTest
  @CsvSource({
    "PARSE_PARTITIONS, read k=v folders",
    "PARTITION_COLUMNS, serve catalog tables",
    "INSERT_PARTITION, serve PARTITION clauses",
    "NAME_PARTS, hidden columns",
    "NEW_CODE, from_record",
    "JDBC_ROWS, read dbinput",
    "FILE_LOG, read a stream",
    "OF_ROWS, run a plan of its own"
  })
  void aFeatureThatLacksItsMethodSaysSo(SparkMethod method, String loss) throws Exception {
    write("t/p=1/a", "a\n");
    Runnable all =
        () -> {
          read("lines").load(dir + "/t").collect();
          spark.sql("CREATE TABLE lacking (value string, p int) USING lines PARTITIONED BY (p)");
          spark.sql("INSERT INTO lacking PARTITION (p = 1) VALUES ('a')");
          spark.sql("SELECT _metadata.file_name FROM lacking").collect();
          spark.sql("SELECT from_record(value, map('layout', 'a text(1)')) FROM lacking").collect();
          read("dbinput", "url", "jdbc:h2:mem:", "query", "SELECT 1 n").load().collect();
          streamOnce(spark.readStream().format("lines").load(dir + "/t"), "streamed");
        };
    try {
      without(method, () -> assertRefused(all, "This build of Spark", "Changed", loss));
    } finally {
      spark.sql("DROP TABLE IF EXISTS lacking");
    }
  }

  @Test
  void whatOnlyGoesAlongWithAQuerySaysInTheLogWhatIsLost() throws Exception {
    assumeFalse(
        LoggerFactory.getILoggerFactory() instanceof NOPLoggerFactory,
        "The tests' class path for Spark 3.5 binds no logger");
    StringWriter log = new StringWriter();
    Appender appender = WriterAppender.newBuilder().setName("lost").setTarget(log).build();
    Logger logger = (Logger) LogManager.getLogger(SparkFeature.class);
    appender.start();
    logger.addAppender(appender);
    logger.setLevel(Level.WARN);
    Field logged = SparkFeature.class.getDeclaredField("LOGGED");
    logged.setAccessible(true);
    ((Set<?>) logged.get(null)).clear();
    try {
      without(SparkMethod.CACHED_DATA, () -> loadAndSave(spark));
    } finally {
      logger.removeAppender(appender);
    }
    assertThat(log.toString()).containsOnlyOnce("cachedData").contains("refresh a cached read");
  }

  /** The classes of Spark's planner and catalog that the jar links against. */
  static Stream<String> linkedInternals() {
    return PackagesIT.JAR.stream()
        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
        .map(dependency -> dependency.getTargetClass().getBaseComponentType())
        .map(JavaClass::getName)
        .filter(
            name ->
                name.matches(
                    "org\\.apache\\.spark\\.sql\\.(execution|errors|internal|catalyst\\.(plans|catalog|analysis|rules))\\..*"))
        .filter(name -> !name.matches(ESSENTIAL))
        .distinct()
        .sorted(Comparator.naturalOrder());
  }

  @ParameterizedTest
  @MethodSource("linkedInternals")
  void aPlainLoadAndSaveNeedNoLinkedClass(String hidden) throws IOException {
    withoutClass(hidden, this::loadAndSave);
  }

  @ParameterizedTest
  @ValueSource(strings = {"SQLExecution", "command.CreateDataSourceTableAsSelectCommand"})
  void aTableIsNeverSavedAsAPlainFolder(String hidden) throws IOException {
    withoutClass(
        EXECUTION + hidden,
        session ->
            assertThatThrownBy(
                    () ->
                        session
                            .sql("SELECT 'a' value")
                            .write()
                            .format("lines")
                            .saveAsTable("plain"))
                .hasMessageContaining("serve catalog tables"));
  }

  @Test
  void anotherFormatNeverOverwritesFilesOfOursUnchecked() throws IOException {
    write("in/a", "a\n");
    withoutClass(
        EXECUTION + "datasources.InsertIntoHadoopFsRelationCommand",
        session -> {
          Dataset<Row> ours = session.read().format("lines").load(dir + "/in");
          assertThatThrownBy(() -> ours.write().mode("overwrite").parquet(dir + "/in"))
              .hasMessageContaining("check that an overwrite");
          session.range(1).write().mode("overwrite").parquet(dir + "/other");
        });
    assertThat(dir.resolve("in/a")).hasContent("a");
  }

  @Test
  void ourOwnInputIsGuardedThoughAnotherKindOfSourceIsMissing() throws IOException {
    write("in/a", "a\n");
    withoutClass(
        EXECUTION + "datasources.v2.FileTable",
        session -> {
          Dataset<Row> ours = session.read().format("lines").load(dir + "/in");
          assertThatThrownBy(() -> ours.write().format("lines").mode("overwrite").save(dir + "/in"))
              .hasMessageContaining("overlaps");
        });
  }

  /** Runs work on the jar as it is loaded once more, by a loader that hides one class from it. */
  private static void withoutClass(String hidden, Consumer<SparkSession> work) throws IOException {
    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    URL jar = SparkMethod.class.getProtectionDomain().getCodeSource().getLocation();
    try (URLClassLoader lacking =
        new URLClassLoader(new URL[] {jar}, usual) {
          @Override
          protected synchronized Class<?> loadClass(String name, boolean resolve)
              throws ClassNotFoundException {
            if (name.equals(hidden)) {
              throw new ClassNotFoundException(name);
            }
            if (!name.startsWith("io.github.inputformats") || name.contains(".it.")) {
              return super.loadClass(name, resolve);
            }
            Class<?> known = findLoadedClass(name);
            return known == null ? findClass(name) : known;
          }
        }) {
      Thread.currentThread().setContextClassLoader(lacking);
      SparkSession session = newRootSession();
      SparkSession.setActiveSession(session);
      work.accept(session);
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
  }
}
