package io.github.inputformats;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.lines.LineEncoder;
import io.github.inputformats.internal.format.record.SingleRecords;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.layout.encode.BothWays;
import io.github.inputformats.internal.layout.encode.Counts;
import io.github.inputformats.internal.layout.encode.RecordEncoder;
import io.github.inputformats.internal.layout.encode.value.Values;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.model.Draw;
import io.github.inputformats.model.Meaning;
import io.github.inputformats.model.Meaning.Verdict;
import io.github.inputformats.testing.Read;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Writes the rows of a draw's records, some with a null or with no counts, and reads them back. */
final class ModelWrites {
  private final Draw draw;
  private final Map<String, Integer> met;
  private final SingleRecords records;
  private final StructOf columns;
  private final Map<String, String> options;
  private final SingleRecords.Decoder decoder;

  /** Null if the draw cannot serve lines. */
  private final SingleRecords lines;

  private final SingleRecords.Decoder lineDecoder;

  /** By their ending and columns. As in a task, one encoder takes row after row. */
  private final Map<List<Object>, BothWays> encoders = new HashMap<>();

  private final Map<StructOf, LineEncoder> lineEncoders = new HashMap<>();

  ModelWrites(Draw draw, Map<String, Integer> met) {
    this.draw = draw;
    this.met = met;
    options = new LinkedHashMap<>(draw.options());
    options.put("redact", "true");
    records =
        SingleRecords.of(
            Options.parse(options, SingleRecords.WRITE_OPTIONS),
            false,
            "to_record",
            new Storage(Read.CONF));
    columns = records.columns();
    decoder = records.decoder();
    lines =
        draw.isTextual()
            ? SingleRecords.of(
                Options.parse(options, SingleRecords.TEXT_OPTIONS),
                true,
                "lines",
                new Storage(Read.CONF))
            : null;
    lineDecoder = lines == null ? null : lines.decoder();
  }

  private void meet(String outcome) {
    met.merge(outcome, 1, Integer::sum);
  }

  void check() {
    for (int i = 0; i < 12; i++) {
      byte[] record = draw.record();
      Meaning meaning = draw.meaning(record, Draw.Framing.OWN_LENGTH);
      if (meaning.verdict() == Verdict.GOOD) {
        Object row = read(decoder, record);
        // A count that is filled in is not always made null, so such a row may be refused.
        checkRow(row, Set.of(), !meaning.hasNullCount());
        checkRow(withNull(row), Set.of(), false);
        if (!meaning.counts().isEmpty()) {
          checkRow(row, meaning.counts(), !meaning.hasNullCount());
        }
      }
    }
  }

  private Map<String, Object> read(SingleRecords.Decoder decoder, byte[] record) {
    Map<String, Object> row = new LinkedHashMap<>();
    boolean isRecord = decoder.decode(record, 0, record.length);
    for (int i = 0; i < columns.members().size() && isRecord; i++) {
      row.put(columns.members().get(i).name(), decoder.values().get(i).value(0));
    }
    return row;
  }

  /** A copy in which one value, at any depth, is null. */
  private Object withNull(Object value) {
    boolean goesDeeper = draw.random().nextInt(4) > 0;
    if (value instanceof Map<?, ?> members) {
      Map<Object, Object> copy = new LinkedHashMap<>(members);
      Object name = List.copyOf(members.keySet()).get(draw.random().nextInt(members.size()));
      copy.put(name, goesDeeper ? withNull(members.get(name)) : null);
      return copy;
    }
    if (value instanceof List<?> elements && !elements.isEmpty()) {
      List<Object> copy = new ArrayList<>(elements);
      int index = draw.random().nextInt(copy.size());
      copy.set(index, goesDeeper ? withNull(copy.get(index)) : null);
      return copy;
    }
    return null;
  }

  private static Object without(Object value, Set<String> names) {
    if (value instanceof Map<?, ?> members) {
      Map<Object, Object> copy = new LinkedHashMap<>();
      members.forEach((name, member) -> copy.put(name, without(member, names)));
      copy.keySet().removeAll(names);
      return copy;
    }
    return value instanceof List<?> elements
        ? elements.stream().map(element -> without(element, names)).toList()
        : value;
  }

  /** With {@code wasRead}, the row is that of a good record, so some record can hold it. */
  private void checkRow(Object whole, Set<String> lackingNames, boolean wasRead) {
    Set<String> lacking = new HashSet<>(Counts.names(records.schema().layout().root()));
    lacking.removeIf(path -> !lackingNames.contains(path.substring(path.lastIndexOf('.') + 1)));
    StructOf given = Counts.without(columns, lacking);
    Map<?, ?> row = (Map<?, ?>) without(whole, lackingNames);
    List<Object> values = new ArrayList<>(row.values());
    for (RecordEncoder.Ending ending :
        List.of(
            RecordEncoder.Ending.LAST_FIELD,
            RecordEncoder.Ending.LAST_VALUE,
            RecordEncoder.Ending.FIXED)) {
      boolean isFixed = ending == RecordEncoder.Ending.FIXED;
      if (!isFixed || draw.fullLength() >= 0) {
        int length = isFixed ? draw.fullLength() : 9999;
        BothWays encoder =
            encoders.computeIfAbsent(
                List.of(ending, given),
                any ->
                    new BothWays(() -> new RecordEncoder(records.schema(), ending, length, given)));
        checkWritten(row, lackingNames, wasRead, false, any -> encoder.encode(values));
      }
    }
    if (lines != null) {
      LineEncoder encoder =
          lineEncoders.computeIfAbsent(given, any -> new LineEncoder(lines.lines(), given));
      checkWritten(row, lackingNames, false, true, any -> encoder.encode(Values.of(values)));
    }
  }

  private void checkWritten(
      Object row,
      Set<String> lacking,
      boolean mustAccept,
      boolean isLine,
      Function<Object, byte[]> encoder) {
    byte[] record;
    try {
      record = records.redact().around(() -> encoder.apply(row));
    } catch (InputException refusal) {
      meet("refused");
      ModelReads.assertRedacted(refusal);
      assertThat(mustAccept).as("%s is refused: %s", Read.plain(row), refusal).isFalse();
      return;
    }
    meet(isLine ? "line" : "accepted");
    if (!lacking.isEmpty()) {
      meet("filled in");
    }
    Meaning meaning = draw.meaning(record, isLine ? Draw.Framing.LINE : Draw.Framing.OWN_LENGTH);
    String written = Read.plain(row) + " as " + HexFormat.of().formatHex(record);
    if (meaning.verdict() != Verdict.UNKNOWN) {
      meet("judged by the model");
      assertThat(meaning.verdict()).as(written).isEqualTo(Verdict.GOOD);
      assertThat(without(meaning.row(), lacking))
          .as(written)
          .hasToString(Read.plain(row).toString());
    }
    Map<String, Object> back = read(isLine ? lineDecoder : decoder, record);
    if (!back.isEmpty()) {
      assertThat(Read.plain(without(back, lacking))).as(written).isEqualTo(Read.plain(row));
    }
  }
}
