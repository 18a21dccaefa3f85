package io.github.inputformats.internal.format.keyvalue;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.Member;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.lines.LineEnds;
import io.github.inputformats.internal.format.lines.LineFraming;
import io.github.inputformats.internal.format.lines.LineOptions;
import io.github.inputformats.internal.format.lines.LineSettings;
import io.github.inputformats.internal.format.lines.LineText;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.Demand;
import io.github.inputformats.internal.scan.Format;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.ResolvedFormat;
import java.util.List;
import java.util.Optional;

/** Lines, each cut at the first separator into a key and a value. */
public final class KeyValueFormat implements Format {
  public static final Option<String> SEPARATOR =
      Option.text("separator", "what stands between a line's key and its value")
          .orElse("\t")
          .alias("mapreduce.input.keyvaluelinerecordreader.key.value.separator");

  private static final Member KEY = new Member("key", ColumnType.Scalar.STRING);
  private static final Member VALUE = new Member("value", ColumnType.Scalar.STRING);

  @Override
  public List<Option<?>> options() {
    return Option.all(LineOptions.FRAMING, List.of(SEPARATOR));
  }

  @Override
  public ResolvedFormat resolve(Options options, Evidence evidence) {
    return new Resolved(LineSettings.of(options, evidence.storage()), options.get(SEPARATOR));
  }

  private record Resolved(LineSettings lines, String separator)
      implements ResolvedFormat, Decoding {
    @Override
    public Framing framing(Demand demand) {
      return new LineFraming(lines, demand);
    }

    @Override
    public Decoding decoding() {
      return this;
    }

    @Override
    public StructOf columns() {
      return StructOf.of(KEY, VALUE);
    }

    @Override
    public BlockDecoder decoder(StructOf selected) {
      return new Splitter(this, selected);
    }
  }

  private static final class Splitter implements BlockDecoder {
    private final LineText text;
    private final LineEnds separator;
    private final Column keys = new Column(KEY.type());
    private final Column values = new Column(VALUE.type());
    private final List<Column> columns;

    Splitter(Resolved format, StructOf selected) {
      text = new LineText(format.lines());
      separator = new LineEnds(Optional.of(format.separator()), UTF_8);
      columns =
          selected.members().stream().map(member -> member.equals(KEY) ? keys : values).toList();
    }

    @Override
    public List<Column> columns() {
      return columns;
    }

    @Override
    public int decode(RecordBlock block) {
      if (!columns.isEmpty()) {
        text.fill(block, keys);
        values.reset(block.count);
        values.bytes = keys.bytes;
        for (int line = 0; line < block.count; line++) {
          int end = keys.ends[line];
          int at = separator.find(keys.bytes, keys.starts[line], end);
          keys.ends[line] = at < 0 ? end : at;
          values.starts[line] = at < 0 ? end : at + separator.lookBehind();
          values.ends[line] = end;
        }
      }
      return block.count;
    }
  }
}
