package io.github.inputformats.internal.format.nline;

import io.github.inputformats.internal.format.lines.LineOptions;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.nline.NLineInputFormat;
import java.util.List;

/** Lines, in partitions of exactly N lines of one file. */
public final class NLineFormat extends LinesFormat {
  static final Option<Integer> LINES_PER_PARTITION =
      Option.count("linesPerPartition", "N, the lines in each partition, blank ones included", 1)
          .orElse("1")
          .alias(NLineInputFormat.LINES_PER_MAP);
  static final Option<Integer> MAX_PARTITIONS =
      Option.count("maxPartitions", "a plan of more partitions is refused", 1).orElse("100000");

  @Override
  public List<Option<?>> options() {
    return Option.all(
        super.options(),
        List.of(LINES_PER_PARTITION, LineOptions.LINES_PER_RECORD, MAX_PARTITIONS));
  }

  @Override
  public boolean numbersRecords() {
    return true;
  }

  @Override
  public Framing framing(Options options) {
    return new NLineFraming(options);
  }
}
