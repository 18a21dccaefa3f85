package io.github.inputformats.internal.format.lines;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.Storage;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.plan.BlockInputFormat;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.SingleColumn;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Lines, as text or as a layout's fields. */
public class LinesFormat extends BlockInputFormat {
  @Override
  public List<Option<?>> options() {
    return Option.all(
        LineOptions.FRAMING,
        LayoutOptions.ALL,
        List.of(LineOptions.EXTRA_TEXT, LineOptions.WIDTHS));
  }

  @Override
  public final Options resolve(Options options, Supplier<List<SourceFile>> files, Storage storage) {
    return LayoutOptions.withCopybookText(options, storage);
  }

  @Override
  public Framing framing(Options options) {
    return new LineFraming(options);
  }

  @Override
  public final Decoding decoding(Options options) {
    Optional<Layout> layout = LayoutOptions.layout(options);
    if (layout.isPresent()) {
      options.refuse("with a layout", LineOptions.LINES_PER_RECORD);
      layout
          .get()
          .firstBinaryField()
          .ifPresent(
              name -> {
                throw new InputException(
                    "Field "
                        + name
                        + " is binary, and its bytes could be taken for a line end. In lines, use text, number or zoned; for binary records use format fixedlength.");
              });
      return PaddedLines.decoding(layout.get(), options);
    }
    options.refuse("without a layout", LineOptions.EXTRA_TEXT, LineOptions.WIDTHS);
    if (!options.has(LineOptions.LINES_PER_RECORD)) {
      return new SingleColumn("value", ColumnType.Scalar.STRING, () -> new LineText(options)::fill);
    }
    return new SingleColumn(
        "lines",
        new ColumnType.ArrayOf(ColumnType.Scalar.STRING),
        () -> groups(new LineText(options)));
  }

  private static SingleColumn.Filler groups(LineText text) {
    return (block, column) -> {
      text.fill(block, column.children().get(0));
      column.reset(block.count);
      for (int record = 0; record < block.count; record++) {
        column.starts[record] = record * block.spans;
        column.ends[record] = (record + 1) * block.spans;
      }
    };
  }
}
