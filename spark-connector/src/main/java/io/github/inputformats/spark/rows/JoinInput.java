package io.github.inputformats.spark.rows;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.format.composite.JoinInputFormat;
import io.github.inputformats.internal.format.composite.JoinOptions;
import io.github.inputformats.internal.format.composite.JoinPlan;
import io.github.inputformats.internal.io.Listing;
import io.github.inputformats.internal.io.Storage;
import io.github.inputformats.spark.compat.HadoopPartition;
import io.github.inputformats.spark.listing.ListingOptions;
import io.github.inputformats.spark.table.Declared;
import io.github.inputformats.spark.table.Input;
import io.github.inputformats.spark.table.Request;
import io.github.inputformats.spark.table.SparkTypes;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A map-side join. It reports no size, since a join's result can be far larger than its inputs. */
public final class JoinInput implements Input {
  private final Request request;
  private final StructType schema;
  private @Nullable Listed listed;

  private record Listed(JoinPlan plan, List<String> paths) {}

  public JoinInput(Request request, Declared declared) {
    this.request = request;
    schema = declared.agreed(SparkTypes.struct(listed().plan().columns()), request);
  }

  private synchronized Listed listed() {
    if (listed == null) {
      List<String> paths = new ArrayList<>();
      try (Storage storage = new Storage(request.conf())) {
        listed =
            new Listed(
                JoinPlan.of(
                    request.options(),
                    request.paths(),
                    path -> {
                      Listing listing =
                          ListingOptions.list(
                              request,
                              List.of(path),
                              JoinPlan.readsMapFiles(request.options()),
                              storage);
                      paths.addAll(listing.paths());
                      return listing.files();
                    },
                    storage),
                paths);
      }
    }
    return listed;
  }

  @Override
  public StructType schema() {
    return schema;
  }

  @Override
  public synchronized void refresh() {
    listed = null;
  }

  @Override
  public List<String> inputPaths() {
    return listed().paths();
  }

  @Override
  public ScanBuilder newScanBuilder() {
    JoinPlan plan = listed().plan();
    Declared.requireSame(schema, SparkTypes.struct(plan.columns()), request);
    return new PruningScanBuilder(
        schema,
        (columns, ordinals) ->
            new RowScan(
                request.spark(),
                this,
                request + " (" + plan.options().get(JoinOptions.JOIN) + " join)",
                columns,
                List.of(),
                RowScan.once(
                    () ->
                        HadoopPartition.ofFiles(
                            request.spark(),
                            request.conf(plan.options()),
                            JoinInputFormat.class,
                            NullWritable.class,
                            Writable[].class,
                            plan.splits())),
                new RowReaderFactory<>(converter(columns, ordinals))));
  }

  private static RowReaderFactory.Converter<Writable[]> converter(
      StructType columns, int[] ordinals) {
    return joined -> {
      WritableRow row = new WritableRow(columns, ordinals);
      return () -> {
        Object[] writables = joined.get();
        try {
          return writables == null ? null : row.of(writables);
        } catch (IllegalArgumentException e) {
          throw new InputException(
              "The join gave a row in which "
                  + e.getMessage()
                  + ". A join class must give its inputs' types, or be read with as=text.",
              e);
        }
      };
    };
  }
}
