package io.github.inputformats.spark.compat;

import static io.github.inputformats.spark.compat.SparkFeature.CACHE_REFRESH;
import static io.github.inputformats.spark.compat.SparkFeature.COMMAND_LINE;
import static io.github.inputformats.spark.compat.SparkFeature.DATABASES;
import static io.github.inputformats.spark.compat.SparkFeature.FUNCTIONS;
import static io.github.inputformats.spark.compat.SparkFeature.HIDDEN_COLUMNS;
import static io.github.inputformats.spark.compat.SparkFeature.OVERWRITE_CHECK;
import static io.github.inputformats.spark.compat.SparkFeature.OWN_PLANS;
import static io.github.inputformats.spark.compat.SparkFeature.PARTITION_CLAUSES;
import static io.github.inputformats.spark.compat.SparkFeature.PARTITION_FOLDERS;
import static io.github.inputformats.spark.compat.SparkFeature.STREAMS;
import static io.github.inputformats.spark.compat.SparkFeature.TABLES;
import static io.github.inputformats.spark.compat.SparkFeature.VIEW_REFRESH;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.github.inputformats.error.InputException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Every method of Spark's that we call by reflection, because it is private or its signature
 * differs between releases. Each names the feature that needs it. Listing them here lets a test
 * look each one up on every release.
 */
public enum SparkMethod {
  OUTPUT(TABLES, "Seq output()", "catalyst.plans.QueryPlan"),
  EXPRESSIONS(HIDDEN_COLUMNS, "Seq expressions()", "catalyst.plans.QueryPlan"),
  SET_TAG(HIDDEN_COLUMNS, "void setTagValue(TreeNodeTag, Object)", "catalyst.trees.TreeNode"),
  NEW_PROJECT(HIDDEN_COLUMNS, "Project apply(Seq, LogicalPlan)", "catalyst.plans.logical.Project$"),
  NAME_PARTS(HIDDEN_COLUMNS, "Seq nameParts()", "catalyst.analysis.UnresolvedAttribute"),
  STAR_TARGET(HIDDEN_COLUMNS, "Option target()", "catalyst.analysis.UnresolvedStar"),
  GIVEN_SCHEMA(HIDDEN_COLUMNS, "Option userSpecifiedSchema()", "execution.datasources.DataSource"),
  STREAM_SOURCE(
      HIDDEN_COLUMNS,
      "DataSource dataSource()",
      "execution.streaming.StreamingRelation",
      "execution.streaming.runtime.StreamingRelation"),
  NEW_CODE(FUNCTIONS, "CodeBlock apply(Seq, Seq)", "catalyst.expressions.codegen.CodeBlock$"),
  INSERT_TARGET(
      PARTITION_CLAUSES, "LogicalPlan table()", "catalyst.plans.logical.InsertIntoStatement"),
  INSERT_PARTITION(
      PARTITION_CLAUSES, "Map partitionSpec()", "catalyst.plans.logical.InsertIntoStatement"),
  RELATION(PARTITION_CLAUSES, "BaseRelation relation()", "execution.datasources.LogicalRelation"),
  ADDED_PARTITIONS(
      PARTITION_CLAUSES,
      "Seq partitionSpecsAndLocs()",
      "execution.command.AlterTableAddPartitionCommand"),
  PARSE_PARTITIONS(
      PARTITION_FOLDERS,
      "PartitionSpec parsePartitions(Seq, boolean, Set, Option, boolean, boolean, String[, boolean])",
      "execution.datasources.PartitioningUtils$"),
  PARTITIONS(PARTITION_FOLDERS, "Seq partitions()", "execution.datasources.PartitionSpec"),
  JDBC_ROWS(
      DATABASES,
      "Iterator resultSetToSparkInternalRows(ResultSet, JdbcDialect, StructType, InputMetrics[, Option])",
      "execution.datasources.jdbc.JdbcUtils$"),
  NEW_FILE_RELATION(
      CACHE_REFRESH,
      "HadoopFsRelation apply(FileIndex, StructType, StructType, Option, FileFormat, Map, SparkSession)",
      "execution.datasources.HadoopFsRelation$"),
  CACHED_DATA(CACHE_REFRESH, "IndexedSeq cachedData()", "execution.CacheManager"),
  RECACHE_PATH(
      CACHE_REFRESH,
      "void recacheByPath(SparkSession, Path, FileSystem)",
      "execution.CacheManager"),
  RECACHE_PLAN(
      CACHE_REFRESH, "void recacheByPlan(SparkSession, LogicalPlan)", "execution.CacheManager"),
  UNCACHE(
      CACHE_REFRESH,
      "void uncacheQuery(SparkSession, LogicalPlan, boolean, boolean)",
      "execution.CacheManager"),
  VIEW_NAMES(VIEW_REFRESH, "Seq getTempViewNames()", "catalyst.catalog.SessionCatalog"),
  GLOBAL_VIEWS(
      VIEW_REFRESH,
      "GlobalTempViewManager globalTempViewManager()",
      "catalyst.catalog.SessionCatalog"),
  GLOBAL_VIEW_NAMES(
      VIEW_REFRESH, "Seq listViewNames(String)", "catalyst.catalog.GlobalTempViewManager"),
  TABLE_METADATA(
      TABLES, "CatalogTable getTableMetadata(TableIdentifier)", "catalyst.catalog.SessionCatalog"),
  PARTITION_COLUMNS(TABLES, "Seq partitionColumnNames()", "catalyst.catalog.CatalogTable"),
  STORAGE(TABLES, "CatalogStorageFormat storage()", "catalyst.catalog.CatalogTable"),
  TRACKS_PARTITIONS(TABLES, "boolean tracksPartitionsInCatalog()", "catalyst.catalog.CatalogTable"),
  STORAGE_OPTIONS(TABLES, "Map properties()", "catalyst.catalog.CatalogStorageFormat"),
  STORAGE_LOCATION(TABLES, "Option locationUri()", "catalyst.catalog.CatalogStorageFormat"),
  CREATE_PARTITIONS(
      TABLES,
      "void createPartitions(TableIdentifier, Seq, boolean)",
      "catalyst.catalog.SessionCatalog"),
  ROOT_PATHS(OVERWRITE_CHECK, "Seq rootPaths()", "execution.datasources.FileIndex"),
  SAVED_TABLE(
      OVERWRITE_CHECK, "CatalogTable tableDesc()", "execution.command.SaveAsV1TableCommand"),
  SAVED_QUERY(OVERWRITE_CHECK, "LogicalPlan query()", "execution.command.SaveAsV1TableCommand"),
  FILE_LOG(
      STREAMS,
      "FileStreamSourceLog metadataLog()",
      "execution.streaming.FileStreamSource",
      "execution.streaming.runtime.FileStreamSource"),
  LOGGED_BATCHES(
      STREAMS,
      "Tuple2[] get(Option, Option)",
      "execution.streaming.FileStreamSourceLog",
      "execution.streaming.runtime.FileStreamSourceLog"),
  LOGGED_PATH(
      STREAMS,
      "SparkPath sparkPath()",
      "execution.streaming.FileStreamSource$FileEntry",
      "execution.streaming.runtime.FileStreamSource$FileEntry"),
  CLONE_SESSION(OWN_PLANS, "SparkSession cloneSession()", "classic.SparkSession", "SparkSession"),
  OF_ROWS(OWN_PLANS, "Dataset ofRows(SparkSession, LogicalPlan)", "classic.Dataset", "Dataset"),
  SHOW_STRING(COMMAND_LINE, "String showString(int, int, boolean)", "classic.Dataset", "Dataset");

  /** Each class's methods, by their signatures. */
  private static final ClassValue<Map<String, Method>> METHODS =
      new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
          return Stream.concat(
                  Arrays.stream(type.getMethods()), Arrays.stream(type.getDeclaredMethods()))
              .collect(toMap(SparkMethod::signatureOf, method -> method, (first, other) -> first));
        }
      };

  private final SparkFeature feature;

  /** The signature, with simple type names. Later releases add a last parameter in brackets. */
  private final String signature;

  /**
   * The class that has the method, relative to {@code org.apache.spark.sql}. There are several
   * names if the class has moved between releases.
   */
  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> owners;

  SparkMethod(SparkFeature feature, String signature, String... owners) {
    this.feature = feature;
    this.signature = signature;
    this.owners = List.of(owners);
  }

  private static String signatureOf(Method method) {
    return Arrays.stream(method.getParameterTypes())
        .map(SparkMethod::nameOf)
        .collect(joining(", ", nameOf(method.getReturnType()) + " " + method.getName() + "(", ")"));
  }

  /** A type's simple name. {@code getSimpleName} can fail on Scala's nested classes. */
  private static String nameOf(Class<?> type) {
    return type.getTypeName().substring(type.getTypeName().lastIndexOf('.') + 1);
  }

  /** Whether the running Spark release has this method. */
  public boolean exists() {
    return owners.stream().flatMap(SparkMethod::load).anyMatch(owner -> findIn(owner).isPresent());
  }

  private static Stream<Class<?>> load(String owner) {
    try {
      return Stream.of(ClassUtils.getClass("org.apache.spark.sql." + owner, false));
    } catch (ClassNotFoundException e) {
      return Stream.empty();
    }
  }

  private Optional<Method> findIn(Class<?> type) {
    Map<String, Method> methods = METHODS.get(type);
    return Optional.ofNullable(methods.get(signature.replace("[,", ",").replace("])", ")")))
        .or(() -> Optional.ofNullable(methods.get(signature.replaceFirst("\\[,.*]", ""))));
  }

  private Method in(Object target) {
    return findIn(target.getClass()).orElseThrow(() -> missingFrom(target));
  }

  private InputException missingFrom(Object target) {
    return feature.lacks("the method " + signature + " of " + target.getClass().getName(), null);
  }

  /** Calls the method. For a static one, the target is any instance of its class. */
  public Object call(Object target, Object... arguments) {
    return invoke(in(target), target, arguments);
  }

  /** Calls the method, passing {@code filler} if the running release adds a last parameter. */
  Object callPadded(Object target, List<Object> arguments, Object filler) {
    Method method = in(target);
    return invoke(
        method,
        target,
        Stream.concat(arguments.stream(), Stream.of(filler))
            .limit(method.getParameterCount())
            .toArray());
  }

  /** Calls the method, and returns the elements of the Scala collection that it gives. */
  public <T> List<T> list(Object target, Class<T> type) {
    return Scalas.elements(call(target)).stream().map(type::cast).toList();
  }

  /**
   * Copies a case class with a new value for the field that this method reads, whatever other
   * fields this release gives it.
   */
  @SuppressWarnings("unchecked") // A case class's copy has its class.
  public <T extends scala.Product> T replacedIn(T original, Object value) {
    String name = in(original).getName();
    Method copy =
        METHODS.get(original.getClass()).values().stream()
            .filter(method -> method.getName().equals("copy"))
            .filter(method -> method.getParameterCount() == original.productArity())
            .filter(
                method ->
                    Arrays.stream(method.getParameters())
                        .map(Parameter::getName)
                        .anyMatch(name::equals))
            .findFirst()
            .orElseThrow(() -> missingFrom(original));
    Parameter[] fields = copy.getParameters();
    Object[] values =
        IntStream.range(0, fields.length)
            .mapToObj(i -> fields[i].getName().equals(name) ? value : original.productElement(i))
            .toArray();
    return (T) invoke(copy, original, values);
  }

  private Object invoke(Method found, Object target, Object[] arguments) {
    try {
      found.setAccessible(true);
      return found.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      // Scala has no checked exceptions, so Spark may throw any. It is rethrown unwrapped, as a
      // direct call would throw it.
      return ExceptionUtils.rethrow(e.getCause());
    } catch (IllegalAccessException | IllegalArgumentException e) {
      // A parameter's type has the expected simple name, but is a different class.
      throw missingFrom(target);
    }
  }
}
