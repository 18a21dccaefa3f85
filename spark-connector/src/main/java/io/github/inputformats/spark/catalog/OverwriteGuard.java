package io.github.inputformats.spark.catalog;

import static io.github.inputformats.spark.compat.SparkFeature.OVERWRITE_CHECK;

import io.github.inputformats.error.InputException;
import io.github.inputformats.spark.compat.DataFrames;
import io.github.inputformats.spark.compat.Plans;
import io.github.inputformats.spark.compat.Scalas;
import io.github.inputformats.spark.compat.SparkMethod;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;

/**
 * Refuses an overwrite whose query reads from the target, since the overwrite would delete its own
 * input.
 */
public final class OverwriteGuard {
  private OverwriteGuard() {}

  /**
   * Checks an overwrite by one of our formats. It is refused if the target holds an input of the
   * query, or lies inside one.
   *
   * @param replacesAny whether the overwrite deletes anything; it may list folders to tell
   */
  public static void check(String target, BooleanSupplier replacesAny, Dataset<?> query) {
    Optional<String> input =
        PlanInputs.of(query).stream().filter(path -> overlap(path, target)).findFirst();
    if (input.isPresent() && replacesAny.getAsBoolean()) {
      throw refusal(target, input.get());
    }
  }

  /** Checks an overwrite by another format, since Spark's own check misses inputs of ours. */
  public static void check(SparkSession spark, LogicalPlan command) {
    // This sees every plan of the session, so it links against a command only once it has met it.
    if (Plans.isA(command, "Union")) {
      Scalas.elements(command.productElement(0))
          .forEach(insert -> check(spark, (LogicalPlan) insert));
    } else if (Plans.isA(command, "InsertIntoHadoopFsRelationCommand")) {
      guard(spark, command, () -> checkInsert(command));
    } else if (Plans.isA(command, "SaveAsV1TableCommand")) {
      guard(spark, command, () -> checkSaveAsTable(spark, command));
    }
  }

  /** Checks an overwrite that involves files of ours. If an internal is missing, it is refused. */
  private static void guard(SparkSession spark, LogicalPlan command, Runnable check) {
    OVERWRITE_CHECK.runIf(() -> isOverwrite(command) && involvesOurs(spark, command), check);
  }

  private static boolean isOverwrite(LogicalPlan command) {
    return IntStream.range(0, command.productArity())
        .anyMatch(i -> command.productElement(i) == SaveMode.Overwrite);
  }

  private static boolean involvesOurs(SparkSession spark, LogicalPlan command) {
    return !PlanInputs.ofOwnRelations(command).isEmpty()
        || Plans.find(command, CatalogTable.class).stream()
            .anyMatch(table -> new TableDefinition(spark, table).ownSource().isPresent());
  }

  private static void checkInsert(LogicalPlan command) {
    InsertIntoHadoopFsRelationCommand write = (InsertIntoHadoopFsRelationCommand) command;
    // A dynamic overwrite deletes nothing until the query has run.
    if (!write.dynamicPartitionOverwrite()) {
      refuseOwnInputsIn(write.outputPath().toString(), write.query());
    }
  }

  /** From Spark 4.1 on, saveAsTable is a command, and so is seen before it drops the old table. */
  private static void checkSaveAsTable(SparkSession spark, LogicalPlan command) {
    CatalogTable table = (CatalogTable) SparkMethod.SAVED_TABLE.call(command);
    LogicalPlan query = (LogicalPlan) SparkMethod.SAVED_QUERY.call(command);
    TableDefinition.find(spark, table.identifier())
        .filter(TableDefinition::isManaged)
        .ifPresent(old -> refuseOwnInputsIn(old.location(), query));
    TableDefinition replacement = new TableDefinition(spark, table);
    replacement
        .ownSource()
        .ifPresent(source -> source.checkNewTable(replacement, DataFrames.ofPlan(spark, query)));
  }

  private static void refuseOwnInputsIn(String target, LogicalPlan query) {
    Address replaced = Address.of(target);
    for (String input : PlanInputs.ofOwnRelations(query)) {
      if (replaced.holds(Address.of(input))) {
        throw refusal(target, input);
      }
    }
  }

  /** Whether one of two qualified paths is the other, or lies in it. */
  static boolean overlap(String first, String second) {
    Address one = Address.of(first);
    Address other = Address.of(second);
    return one.holds(other) || other.holds(one);
  }

  private static InputException refusal(String target, String input) {
    return new InputException(
        "Cannot overwrite %s: the query reads %s, which overlaps it. Write to another path, then replace this one."
            .formatted(target, input));
  }

  /**
   * A path in a canonical form, so that two spellings of it compare equal.
   *
   * @param port empty if the path leaves it out
   * @param folder with local links followed, and ending in a slash
   */
  private record Address(String server, String port, String folder) {
    static Address of(String path) {
      URI uri = new Path(path).toUri();
      String folder = uri.getPath();
      if ("file".equals(uri.getScheme())) {
        try {
          folder = new File(folder).getCanonicalPath();
        } catch (IOException e) {
          throw new InputException("Cannot tell where " + path + " leads: " + e, e);
        }
      }
      String authority = Objects.requireNonNullElse(uri.getAuthority(), "");
      String host = authority.replaceFirst(":\\d+$", "");
      return new Address(
          (uri.getScheme() + "://" + host).toLowerCase(Locale.ROOT),
          authority.substring(host.length()),
          folder + (folder.endsWith("/") ? "" : "/"));
    }

    /**
     * Whether the other path is this one or lies in it. A missing port matches any port, since only
     * the file system knows its default.
     */
    boolean holds(Address other) {
      return server.equals(other.server)
          && (port.isEmpty() || other.port.isEmpty() || port.equals(other.port))
          && other.folder.startsWith(folder);
    }
  }
}
