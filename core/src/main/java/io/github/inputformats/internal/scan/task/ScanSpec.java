package io.github.inputformats.internal.scan.task;

import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.scan.ColumnTest;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.ReadSettings;
import io.github.inputformats.internal.scan.ResolvedFormat;
import io.github.inputformats.internal.scan.RowShape;
import io.github.inputformats.internal.scan.ScanNeeds;
import io.github.inputformats.internal.scan.slice.FileSlice;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * Everything that decides a scan's rows, except which files it reads. Spark, MapReduce and the
 * tests all read through it.
 */
public record ScanSpec(
    ResolvedFormat format,
    ReadSettings settings,
    StructOf selected,
    Condition<ColumnTest> filter,
    ScanNeeds needs)
    implements Serializable {
  private static final int PEEKED_BYTES = 4096;

  public ScanSpec {
    settings = settings.under(format);
  }

  /** A scan of the selected columns that may stop after {@code limit} rows. */
  public static ScanSpec of(
      ResolvedFormat format,
      ReadSettings settings,
      StructOf selected,
      boolean needsOffsets,
      long limit) {
    RowShape rows = format.decoding().shape();
    // A limit on rows is also a limit on records only if every record becomes a row.
    long records = rows.keepsEveryRecord() ? limit : FileSlice.ALL;
    int perBlock =
        (int)
            Math.min(
                Math.min(ScanNeeds.EVERYTHING.blockRecords(), rows.recordsPerBlock()),
                Math.max(1, records));
    boolean mayLoseFiles = settings.ignoresCorrupt() || settings.ignoresMissing();
    return new ScanSpec(
        format,
        settings,
        selected,
        Condition.always(),
        new ScanNeeds(
            rows.needsBytes(selected),
            needsOffsets,
            mayLoseFiles ? FileSlice.ALL : records,
            ScanNeeds.EVERYTHING.blockBytes(),
            perBlock,
            settings.ignoresCorrupt()));
  }

  public static ScanSpec ofEverything(ResolvedFormat format, ReadSettings settings) {
    return of(format, settings, format.decoding().columns(), false, FileSlice.ALL);
  }

  public ScanSpec inBlocksOf(int mostBytes, int mostRecords) {
    return with(settings, needs.inBlocksOf(mostBytes, mostRecords));
  }

  public ScanSpec with(ReadSettings otherSettings, ScanNeeds otherNeeds) {
    return new ScanSpec(format, otherSettings, selected, filter, otherNeeds);
  }

  /** A copy of this scan that may leave out the rows that fail a filter on its columns. */
  public ScanSpec filteredBy(Condition<ColumnTest> test) {
    return new ScanSpec(
        format, settings, selected, needs.bytes() ? test : Condition.always(), needs);
  }

  public Framing framing() {
    Framing framing = new SharedFraming(format.framing(needs), needs.skipsDamage());
    return format
        .decoding()
        .treeFinder()
        .<Framing>map(
            finder ->
                new TreeFraming(
                    framing,
                    format.framing(needs.inBlocksOf(PEEKED_BYTES, 1)),
                    finder,
                    needs.skipsDamage()))
        .orElse(framing);
  }

  /** Reads one task's slices. */
  public Feed<DecodedBlock> open(List<FileSlice> slices, Configuration conf) {
    return new SliceFeed(
            framing(), format.decoding().decoder(selected, filter), settings, slices, conf)
        .explainedBy(format);
  }
}
