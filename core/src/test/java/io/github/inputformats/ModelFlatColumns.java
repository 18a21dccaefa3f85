package io.github.inputformats;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.layout.FlatColumns;
import io.github.inputformats.internal.layout.FlatColumns.FlatColumn;
import io.github.inputformats.internal.layout.encode.RecordEncoder;
import io.github.inputformats.model.Draw;
import io.github.inputformats.model.Meaning;
import io.github.inputformats.model.TreeModel;
import io.github.inputformats.testing.Frames;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads and writes a draw's records under {@code flatten}. */
record ModelFlatColumns(Draw draw, TreeChecks checks) {
  void check() {
    List<byte[]> records =
        Stream.generate(draw::record)
            .limit(12)
            .filter(record -> meaning(record).verdict() == Meaning.Verdict.GOOD)
            .toList();
    if (records.isEmpty()) {
      return;
    }
    Read read =
        Read.of(new VariableLengthFormat(), "framing", "rdw", "flatten", true).with(draw.options());
    List<FlatColumn> columns =
        FlatColumns.of(
            LayoutOptions.schema(read.options(), new Storage(Read.CONF))
                .orElseThrow()
                .layout()
                .root());
    Path file = Samples.write(checks.dir(), "flat", Frames.rdw(records, 9999));
    checks.meet("flat");
    checks.checkRows(
        read, file, records.stream().map(record -> flat(meaning(record).row(), columns)).toList());
    // A count that is filled in is not always made null, so such a row may be refused.
    if (records.stream().noneMatch(record -> meaning(record).hasNullCount())) {
      checks.meet("written");
      List<byte[]> written =
          Records.encodeFile(read, RecordEncoder.Ending.LAST_FIELD, read.runRaw(file));
      assertThat(
              read.run(Samples.write(checks.dir(), "written", Frames.rdw(written, 9999))).values())
          .isEqualTo(read.run(file).values());
    }
  }

  private Meaning meaning(byte[] record) {
    return draw.meaning(record, Draw.Framing.OWN_LENGTH);
  }

  private static TreeModel.Row flat(Map<String, Object> row, List<FlatColumn> columns) {
    Map<String, Object> values = new LinkedHashMap<>();
    for (FlatColumn column : columns) {
      Object value = row;
      for (FlatColumns.Step step : column.steps()) {
        if (value instanceof List<?> elements) {
          value = step.slot() < elements.size() ? elements.get(step.slot()) : null;
        } else if (value instanceof Map<?, ?> members) {
          value = members.get(step.field().name());
        }
      }
      values.put(column.name(), value);
    }
    return new TreeModel.Row("", values, false);
  }
}
