package io.github.inputformats;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.internal.layout.encode.RecordEncoder;
import io.github.inputformats.model.Draw;
import io.github.inputformats.model.Meaning;
import io.github.inputformats.model.TreeModel;
import io.github.inputformats.testing.Frames;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads and writes whole files of a draw whose record types form a tree. */
record ModelTrees(Draw draw, TreeChecks checks) {
  /** A good record, and what it means by itself. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Drawn(byte[] bytes, Meaning meaning) {
    String type() {
      return meaning.type();
    }
  }

  static void check(Draw draw, Path dir, Map<String, Integer> met) {
    if (draw.tree() != null) {
      new ModelTrees(draw, new TreeChecks(dir, draw.random(), met)).check();
    }
  }

  private void check() {
    List<Drawn> records = records();
    if (records.isEmpty()) {
      return;
    }
    TreeModel model =
        new TreeModel(
            draw.tree(),
            records.stream()
                .map(each -> new TreeModel.Row(each.type(), each.meaning().row(), false))
                .toList());
    Path file = file(records.stream().map(Drawn::bytes).toList());
    Read read = Read.of(new VariableLengthFormat(), "framing", "rdw").with(draw.optionsWithTree());
    if (model.isCorrupt()) {
      checks.checkCorrupt(read, file);
      return;
    }
    checks.meet("flat");
    checks.checkRows(read, file, model.flat());
    List<Read> reads = new ArrayList<>(List.of(read));
    if (draw.canNest()) {
      checks.meet("nested");
      reads.add(read.with(LayoutOptions.NEST, true));
      checks.checkRows(reads.get(1), file, model.nested(draw::isStruct));
    }
    // A count that is filled in is not always made null, so such a row may be refused.
    if (records.stream().noneMatch(each -> each.meaning().hasNullCount())) {
      reads.forEach(each -> checkWritten(each.with(LayoutOptions.MODE, "DROPMALFORMED"), file));
    }
  }

  private Path file(List<byte[]> records) {
    return Samples.write(checks.dir(), "drawn" + records.hashCode(), Frames.rdw(records, 9999));
  }

  /** Records in any order, but for the ends. */
  private List<Drawn> records() {
    List<Drawn> all =
        Stream.generate(draw::record)
            .limit(40)
            .map(bytes -> new Drawn(bytes, draw.meaning(bytes, Draw.Framing.OWN_LENGTH)))
            .filter(each -> each.meaning().verdict() == Meaning.Verdict.GOOD)
            .toList();
    Predicate<Drawn> isFirst = each -> each.type().equals(draw.tree().at("first"));
    Predicate<Drawn> isLast = each -> each.type().equals(draw.tree().at("last"));
    return Stream.of(
            all.stream().filter(isFirst).limit(1),
            all.stream().filter(isFirst.or(isLast).negate()),
            all.stream().filter(isLast).limit(1))
        .flatMap(part -> part)
        .toList();
  }

  private void checkWritten(Read read, Path file) {
    List<List<Object>> rows = read.runRaw(file);
    if (rows.isEmpty()) {
      return;
    }
    checks.meet("written");
    List<byte[]> records = Records.encodeFile(read, RecordEncoder.Ending.LAST_FIELD, rows);
    assertThat(read.with(LayoutOptions.MODE, "FAILFAST").run(file(records)).values())
        .isEqualTo(Read.plain(rows));
  }
}
