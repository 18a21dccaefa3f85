package io.github.inputformats.spark;

import io.github.inputformats.spark.compat.SparkFeature;
import io.github.inputformats.spark.extension.CallsInFilters;
import io.github.inputformats.spark.extension.Extension;
import io.github.inputformats.spark.functions.RecordFunctions;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import scala.runtime.BoxedUnit;

/**
 * Gives catalog tables the columnar scan, {@code _metadata} and PARTITION clauses, and adds the SQL
 * functions. Spark finds it in the jar; where it does not, name this class in {@code
 * spark.sql.extensions}.
 */
public final class InputFormatsExtension implements SparkSessionExtensionsProvider {
  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    SparkFeature.TABLES.runIfAvailable(() -> Extension.addTo(extensions));
    SparkFeature.FUNCTIONS.runIfAvailable(
        () -> {
          RecordFunctions.addTo(extensions);
          CallsInFilters.addTo(extensions);
        });
    return BoxedUnit.UNIT;
  }
}
