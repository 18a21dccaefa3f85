package io.github.inputformats.internal.format.keyvalue;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.format.common.FillingDecoder;
import io.github.inputformats.internal.format.lines.LineEnds;
import io.github.inputformats.internal.format.lines.LineFraming;
import io.github.inputformats.internal.format.lines.LineOptions;
import io.github.inputformats.internal.format.lines.LineSettings;
import io.github.inputformats.internal.format.lines.LineText;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.ColumnTest;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.Format;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.ResolvedFormat;
import io.github.inputformats.internal.scan.RowShape;
import io.github.inputformats.internal.scan.ScanNeeds;
import io.github.inputformats.internal.scan.TreeFinder;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Lines, each cut at the first separator into a key and a value. */
public final class KeyValueFormat implements Format {
  public static final Option<String> SEPARATOR =
      Option.text("separator", "what stands between a line's key and its value")
          .orElse("\t")
          .alias("mapreduce.input.keyvaluelinerecordreader.key.value.separator");

  private static final StructMember KEY = new StructMember("key", ColumnType.Scalar.STRING);
  private static final StructMember VALUE = new StructMember("value", ColumnType.Scalar.STRING);

  @Override
  public List<Option<?>> options() {
    return Option.all(LineOptions.FRAMING, List.of(SEPARATOR));
  }

  @Override
  public ResolvedFormat resolve(Options options, Inputs inputs) {
    return new ResolvedKeyValue(LineSettings.of(options, inputs.storage()), options.get(SEPARATOR));
  }

  private record ResolvedKeyValue(LineSettings lines, String separator)
      implements ResolvedFormat, Decoding {
    @Override
    public Framing framing(ScanNeeds needs) {
      return new LineFraming(lines, needs);
    }

    @Override
    public Decoding decoding() {
      return this;
    }

    @Override
    public boolean knowsOffsets() {
      return lines.isReadAsStored();
    }

    @Override
    public RowShape shape() {
      return RowShape.plain(StructOf.of(KEY, VALUE), Set.of());
    }

    @Override
    public Optional<TreeFinder> treeFinder() {
      return Optional.empty();
    }

    @Override
    public BlockDecoder decoder(StructOf selected, Condition<ColumnTest> filter) {
      LineText text = new LineText(lines);
      LineEnds finder = new LineEnds(Optional.of(separator), UTF_8);
      Column keys = new Column(KEY.type());
      Column values = new Column(VALUE.type());
      return new FillingDecoder(
          selected.members().stream().map(member -> member.equals(KEY) ? keys : values).toList(),
          block -> {
            text.fill(block, keys);
            split(finder, keys, values, block.count());
          });
    }
  }

  /** Cuts the lines in {@code keys} short, and gives the rest of each to {@code values}. */
  private static void split(LineEnds separator, Column keys, Column values, int count) {
    values.reset(count);
    values.bytes = keys.bytes;
    for (int line = 0; line < count; line++) {
      int end = keys.ends[line];
      int at = separator.find(keys.bytes, keys.starts[line], end);
      keys.ends[line] = at < 0 ? end : at;
      values.starts[line] = at < 0 ? end : at + separator.lookBehind();
      values.ends[line] = end;
    }
  }
}
