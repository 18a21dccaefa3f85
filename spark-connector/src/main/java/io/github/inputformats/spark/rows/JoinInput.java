package io.github.inputformats.spark.rows;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.format.composite.JoinInputFormat;
import io.github.inputformats.internal.format.composite.JoinPlan;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.list.Listing;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.spark.compat.HadoopPartition;
import io.github.inputformats.spark.listing.ListingOptions;
import io.github.inputformats.spark.table.Declared;
import io.github.inputformats.spark.table.Input;
import io.github.inputformats.spark.table.Lazy;
import io.github.inputformats.spark.table.Request;
import io.github.inputformats.spark.table.SparkTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.io.Writable;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.types.StructType;

/** A map-side join. It reports no size, since a join's result can be far larger than its inputs. */
public final class JoinInput implements Input {
  private final Request request;
  private final Declared declared;
  private final StructType schema;
  private final Lazy<ListedJoin> listed = new Lazy<>(this::list);

  private record ListedJoin(JoinPlan plan, List<String> paths) {}

  public JoinInput(Request request, Declared declared) {
    this.request = request;
    this.declared = declared;
    schema = declared.agreed(SparkTypes.struct(listed.get().plan().columns()), request);
  }

  private ListedJoin list() {
    List<String> paths = new ArrayList<>();
    try (Storage storage = new Storage(request.conf())) {
      Function<String, List<SourceFile>> lister =
          path -> {
            Listing listing =
                ListingOptions.list(
                    request, List.of(path), JoinPlan.readsMapFiles(request.options()), storage);
            paths.addAll(listing.paths());
            return listing.files();
          };
      return new ListedJoin(
          JoinPlan.of(request.options(), request.paths(), lister, storage), paths);
    }
  }

  @Override
  public StructType schema() {
    return schema;
  }

  @Override
  public void refresh() {
    listed.forget();
  }

  @Override
  public List<String> inputPaths() {
    return listed.get().paths();
  }

  @Override
  public ScanBuilder newScanBuilder() {
    JoinPlan plan = listed.get().plan();
    declared.requireSame(schema, SparkTypes.struct(plan.columns()), request);
    return new PruningScanBuilder(
        schema,
        (columns, ordinals) ->
            new RowScan(
                request.spark(),
                this,
                request + " (" + plan.settings().join() + " join)",
                columns,
                List.of(),
                new Lazy<>(
                    () ->
                        HadoopPartition.of(
                            request.spark(),
                            request.conf(plan.settings()),
                            true,
                            JoinInputFormat.class,
                            Writable[].class,
                            plan.splits())),
                new RowReaderFactory<>(converter(columns, ordinals), request.redact())));
  }

  private static RowReaderFactory.RowConverter<Writable[]> converter(
      StructType columns, int[] ordinals) {
    return joined -> {
      WritableRow row = new WritableRow(columns, ordinals);
      return () -> {
        Object[] writables = joined.get();
        try {
          return writables == null ? null : row.of(writables);
        } catch (InputException e) {
          throw e;
        } catch (IllegalArgumentException e) {
          throw new InputException(
              "The join gave a row in which "
                  + e.getMessage()
                  + ". A join class must give its inputs' types, or be read with as=text.");
        }
      };
    };
  }
}
