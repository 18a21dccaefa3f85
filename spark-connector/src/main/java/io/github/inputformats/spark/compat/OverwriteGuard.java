package io.github.inputformats.spark.compat;

import io.github.inputformats.error.InputException;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;

/** An overwrite deletes its target before the query runs, so the query must not read from there. */
public final class OverwriteGuard {
  private OverwriteGuard() {}

  /** For our own writes, which also keep out of any folder that the query reads. */
  public static void check(String target, Dataset<?> query) {
    for (String input : PlanInputs.of(query)) {
      if (overlap(input, target)) {
        throw refusal(target, input);
      }
    }
  }

  /** For the writes of other formats. Spark's own check sees only the inputs of its own sources. */
  static void check(SparkSession spark, LogicalPlan command) {
    // A dynamic overwrite deletes nothing until the query has run.
    if (command instanceof InsertIntoHadoopFsRelationCommand write
        && write.mode() == SaveMode.Overwrite
        && !write.dynamicPartitionOverwrite()) {
      refuseOwnInputsIn(write.outputPath().toString(), write.query());
    } else if (command instanceof Union inserts) {
      Scalas.list(inserts, "children", LogicalPlan.class).forEach(insert -> check(spark, insert));
    } else if (command.nodeName().equals("SaveAsV1TableCommand")
        && Reflection.call(command, "mode") == SaveMode.Overwrite) {
      // From Spark 4.1 on, saveAsTable is a command, and so is seen before it drops the old table.
      CatalogTable table = (CatalogTable) Reflection.call(command, "tableDesc");
      LogicalPlan query = (LogicalPlan) Reflection.call(command, "query");
      TableDefinition.find(spark, table.identifier())
          .filter(TableDefinition::isManaged)
          .ifPresent(old -> refuseOwnInputsIn(old.location(), query));
      TableDefinition replacement = new TableDefinition(spark, table);
      replacement
          .ownSource()
          .ifPresent(source -> source.checkNewTable(replacement, Sessions.ofPlan(spark, query)));
    }
  }

  private static void refuseOwnInputsIn(String target, LogicalPlan query) {
    List<String> inputs = PlanInputs.ofOwnRelations(query);
    String deleted = inputs.isEmpty() ? target : canonical(target);
    for (String input : inputs) {
      if (canonical(input).startsWith(deleted)) {
        throw refusal(target, input);
      }
    }
  }

  /** Whether one of two qualified paths is the other, or lies in it. */
  public static boolean overlap(String first, String second) {
    String one = canonical(first);
    String other = canonical(second);
    return one.startsWith(other) || other.startsWith(one);
  }

  private static InputException refusal(String target, String input) {
    return new InputException(
        "Cannot overwrite %s: the query reads %s, which overlaps it. Write to another path, then replace this one."
            .formatted(target, input));
  }

  /**
   * One spelling for each place, with local links followed and default ports left out. Ends in a
   * slash.
   */
  private static String canonical(String path) {
    URI uri = new Path(path).toUri();
    String place = uri.getPath();
    if ("file".equals(uri.getScheme())) {
      try {
        place = new File(place).getCanonicalPath();
      } catch (IOException e) {
        throw new InputException("Cannot tell where " + path + " leads: " + e, e);
      }
    }
    String host = Objects.requireNonNullElse(uri.getAuthority(), "").replaceFirst(":\\d+$", "");
    return (uri.getScheme() + "://" + host).toLowerCase(Locale.ROOT)
        + place
        + (place.endsWith("/") ? "" : "/");
  }
}
