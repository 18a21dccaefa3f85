package io.github.inputformats.internal.format.nline;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.format.common.SingleColumn;
import io.github.inputformats.internal.format.lines.LineFraming;
import io.github.inputformats.internal.format.lines.LineOptions;
import io.github.inputformats.internal.format.lines.LineSettings;
import io.github.inputformats.internal.format.lines.LineText;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.plan.Planner;
import io.github.inputformats.internal.plan.SelfPlanning;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.Format;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.internal.scan.ResolvedFormat;
import io.github.inputformats.internal.scan.ScanNeeds;
import io.github.inputformats.internal.scan.slice.FileSlice;
import java.util.List;

/** Lines, in partitions of exactly N lines of one file. */
public final class NLineFormat implements Format {
  static final Option<Integer> LINES_PER_PARTITION =
      Option.count("linesPerPartition", "N, the lines in each partition, blank ones included", 1)
          .orElse("1")
          .alias(org.apache.hadoop.mapreduce.lib.input.NLineInputFormat.LINES_PER_MAP);
  static final Option<Integer> MAX_PARTITIONS =
      Option.count("maxPartitions", "a plan of more partitions is refused", 1).orElse("100000");

  @Override
  public List<Option<?>> options() {
    return Option.all(
        LinesFormat.RECORD_OPTIONS,
        List.of(LINES_PER_PARTITION, LineOptions.LINES_PER_RECORD, MAX_PARTITIONS));
  }

  @Override
  public boolean numbersRecords() {
    return true;
  }

  @Override
  public ResolvedFormat resolve(Options options, Inputs inputs) {
    if (!options.get(ReadOptions.SPLITTABLE)) {
      throw new InputException(
          "Option splittable cannot be false in nline, where only linesPerPartition cuts partitions. For one partition a file, use format lines.");
    }
    LineSettings lines = LineSettings.of(options, inputs.storage());
    if (lines.hasTree()) {
      throw new InputException(
          "The layout has carry, under, first or last, which need each task to start at a parent's line, and nline cuts by count. Use format lines.");
    }
    boolean grouped = options.has(LineOptions.LINES_PER_RECORD);
    boolean cutsBySize = grouped && !options.has(LINES_PER_PARTITION);
    int perPartition = options.get(LINES_PER_PARTITION);
    if (!cutsBySize && perPartition % lines.linesPerRecord() != 0) {
      throw new InputException(
          "Option linesPerPartition is %s, but must be a multiple of linesPerRecord, %s."
              .formatted(perPartition, lines.linesPerRecord()));
    }
    return new ResolvedNLine(lines, grouped, cutsBySize, perPartition, options.get(MAX_PARTITIONS));
  }

  /** The options, resolved. With {@code grouped}, a row is an array of lines. */
  record ResolvedNLine(
      LineSettings lines,
      boolean grouped,
      boolean cutsBySize,
      int linesPerPartition,
      int maxPartitions)
      implements ResolvedFormat, SelfPlanning {
    @Override
    public List<List<FileSlice>> plan(List<FileSlice> wanted, Planner planner) {
      return new NLinePlan(this, planner).tasks(wanted);
    }

    @Override
    public boolean knowsOffsets() {
      return lines.isReadAsStored();
    }

    @Override
    public Framing framing(ScanNeeds needs) {
      return new LineFraming(lines, needs);
    }

    @Override
    public Decoding decoding() {
      return grouped
          ? new SingleColumn(
              "lines",
              new ColumnType.ArrayOf(ColumnType.Scalar.STRING),
              () -> groups(new LineText(lines)))
          : lines.decoding();
    }
  }

  private static SingleColumn.Filler groups(LineText text) {
    return (block, column) -> {
      text.fill(block, column.children().get(0));
      column.reset(block.count());
      for (int record = 0; record < block.count(); record++) {
        column.starts[record] = record * block.spans();
        column.ends[record] = (record + 1) * block.spans();
      }
    };
  }
}
