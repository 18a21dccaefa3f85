package io.github.inputformats.spark.compat;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Every method of Spark's that we call by reflection, because it is private or its signature
 * differs between releases. Listing them here lets a test look each one up on every release.
 */
public enum SparkMethod {
  OUTPUT("output", 0, "catalyst.plans.QueryPlan"),
  EXPRESSIONS("expressions", 0, "catalyst.plans.QueryPlan"),
  SET_TAG("setTagValue", 2, "catalyst.trees.TreeNode"),
  GROUPING("groupingExpressions", 0, "catalyst.plans.logical.Aggregate"),
  NEW_PROJECT("apply", 2, "catalyst.plans.logical.Project$"),
  NEW_CODE("apply", 2, "catalyst.expressions.codegen.CodeBlock$"),
  NAME_PARTS("nameParts", 0, "catalyst.analysis.UnresolvedAttribute"),
  STAR_TARGET("target", 0, "catalyst.analysis.UnresolvedStar"),
  INSERT_TARGET("table", 0, "catalyst.plans.logical.InsertIntoStatement"),
  INSERT_PARTITION("partitionSpec", 0, "catalyst.plans.logical.InsertIntoStatement"),
  RELATION("relation", 0, "execution.datasources.LogicalRelation"),
  SCAN("scan", 0, "execution.datasources.v2.DataSourceV2ScanRelation"),
  NEW_FILE_RELATION("apply", 7, "execution.datasources.HadoopFsRelation$"),
  ROOT_PATHS("rootPaths", 0, "execution.datasources.FileIndex"),
  GIVEN_SCHEMA("userSpecifiedSchema", 0, "execution.datasources.DataSource"),
  PARSE_PARTITIONS("parsePartitions", 7, "execution.datasources.PartitioningUtils$"),
  PARTITIONS("partitions", 0, "execution.datasources.PartitionSpec"),
  JDBC_ROWS("resultSetToSparkInternalRows", 4, "execution.datasources.jdbc.JdbcUtils$"),

  CACHED_DATA("cachedData", 0, "execution.CacheManager"),
  RECACHE_PATH("recacheByPath", 3, "execution.CacheManager"),
  RECACHE_PLAN("recacheByPlan", 2, "execution.CacheManager"),
  UNCACHE("uncacheQuery", 4, "execution.CacheManager"),

  TABLE_METADATA("getTableMetadata", 1, "catalyst.catalog.SessionCatalog"),
  VIEW_NAMES("getTempViewNames", 0, "catalyst.catalog.SessionCatalog"),
  GLOBAL_VIEWS("globalTempViewManager", 0, "catalyst.catalog.SessionCatalog"),
  GLOBAL_VIEW_NAMES("listViewNames", 1, "catalyst.catalog.GlobalTempViewManager"),
  PARTITION_COLUMNS("partitionColumnNames", 0, "catalyst.catalog.CatalogTable"),
  STORAGE("storage", 0, "catalyst.catalog.CatalogTable"),
  TRACKS_PARTITIONS("tracksPartitionsInCatalog", 0, "catalyst.catalog.CatalogTable"),
  STORAGE_OPTIONS("properties", 0, "catalyst.catalog.CatalogStorageFormat"),
  COMMAND_TABLE("tableName", 0, "execution.command.AlterTableAddPartitionCommand"),
  ADDED_PARTITIONS("partitionSpecsAndLocs", 0, "execution.command.AlterTableAddPartitionCommand"),
  SAVE_MODE("mode", 0, "execution.command.SaveAsV1TableCommand"),
  SAVED_TABLE("tableDesc", 0, "execution.command.SaveAsV1TableCommand"),
  SAVED_QUERY("query", 0, "execution.command.SaveAsV1TableCommand"),

  STREAM_SOURCE(
      "dataSource",
      0,
      "execution.streaming.StreamingRelation",
      "execution.streaming.runtime.StreamingRelation"),
  FILE_LOG(
      "metadataLog",
      0,
      "execution.streaming.FileStreamSource",
      "execution.streaming.runtime.FileStreamSource"),
  LOGGED_BATCHES(
      "get",
      2,
      "execution.streaming.FileStreamSourceLog",
      "execution.streaming.runtime.FileStreamSourceLog"),
  LOGGED_PATH(
      "sparkPath",
      0,
      "execution.streaming.FileStreamSource$FileEntry",
      "execution.streaming.runtime.FileStreamSource$FileEntry"),

  CLONE_SESSION("cloneSession", 0, "classic.SparkSession", "SparkSession"),
  OF_ROWS("ofRows", 2, "classic.Dataset", "Dataset"),
  SHOW_STRING("showString", 3, "classic.Dataset", "Dataset");

  private static final ClassValue<Map<String, List<Method>>> METHODS =
      new ClassValue<>() {
        @Override
        protected Map<String, List<Method>> computeValue(Class<?> type) {
          return Stream.concat(
                  Arrays.stream(type.getMethods()), Arrays.stream(type.getDeclaredMethods()))
              .collect(Collectors.groupingBy(Method::getName));
        }
      };

  private final String method;

  /** The parameters that we pass. A later release may have more. */
  private final int parameters;

  /**
   * The class that has the method, relative to {@code org.apache.spark.sql}. There are several
   * names if the class has moved between releases.
   */
  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> owners;

  SparkMethod(String method, int parameters, String... owners) {
    this.method = method;
    this.parameters = parameters;
    this.owners = List.of(owners);
  }

  /** Whether the running release has it. */
  public boolean exists() {
    return owners.stream()
        .flatMap(SparkMethod::load)
        .flatMap(owner -> named(owner, method))
        .anyMatch(found -> found.getParameterCount() >= parameters);
  }

  private static Stream<Class<?>> load(String owner) {
    try {
      return Stream.of(ClassUtils.getClass("org.apache.spark.sql." + owner, false));
    } catch (ClassNotFoundException e) {
      return Stream.empty();
    }
  }

  private static Stream<Method> named(Class<?> type, String name) {
    return METHODS.get(type).getOrDefault(name, List.of()).stream();
  }

  /**
   * Calls the overload that takes these arguments. A static method is called on any instance of its
   * class.
   */
  public Object call(Object target, Object... arguments) {
    Class<?>[] types = ClassUtils.toClass(arguments);
    Method found =
        named(target.getClass(), method)
            .filter(
                candidate -> ClassUtils.isAssignable(types, candidate.getParameterTypes(), true))
            .findFirst()
            .orElseThrow(() -> unsupported(target.getClass(), method));
    return invoke(found, target, arguments);
  }

  /** The same, with {@code filler} for each parameter that a later release adds at the end. */
  Object callPadded(Object target, List<Object> arguments, Object filler) {
    int most = named(target.getClass(), method).mapToInt(Method::getParameterCount).max().orElse(0);
    return call(
        target,
        Stream.concat(arguments.stream(), Stream.generate(() -> filler)).limit(most).toArray());
  }

  /** The elements of the Scala collection that it returns. */
  public <T> List<T> list(Object target, Class<T> type) {
    return Scalas.elements(call(target)).stream().map(type::cast).toList();
  }

  /**
   * A copy of a case class in which this field is changed, whatever other fields this release gives
   * it.
   */
  @SuppressWarnings("unchecked") // A case class's copy has its class.
  public <T extends scala.Product> T replacedIn(T original, Object value) {
    Method copy =
        named(original.getClass(), "copy")
            .filter(candidate -> candidate.getParameterCount() == original.productArity())
            .filter(
                candidate ->
                    Arrays.stream(candidate.getParameters())
                        .map(Parameter::getName)
                        .anyMatch(method::equals))
            .findFirst()
            .orElseThrow(() -> unsupported(original.getClass(), "field " + method));
    Parameter[] fields = copy.getParameters();
    Object[] values =
        IntStream.range(0, fields.length)
            .mapToObj(i -> fields[i].getName().equals(method) ? value : original.productElement(i))
            .toArray();
    return (T) invoke(copy, original, values);
  }

  private static Object invoke(Method found, Object target, Object[] arguments) {
    try {
      found.setAccessible(true);
      return found.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      // Scala has no checked exceptions, so Spark may throw any. It is rethrown unwrapped, as a
      // direct call would throw it.
      return ExceptionUtils.rethrow(e.getCause());
    } catch (IllegalAccessException e) {
      throw new IllegalStateException("Spark " + sparkVersion() + " is not supported: " + e, e);
    }
  }

  private static IllegalStateException unsupported(Class<?> type, String member) {
    return new IllegalStateException(
        "Spark %s is not supported: its %s lacks the expected %s"
            .formatted(sparkVersion(), type.getName(), member));
  }

  private static String sparkVersion() {
    return org.apache.spark.package$.MODULE$.SPARK_VERSION();
  }
}
