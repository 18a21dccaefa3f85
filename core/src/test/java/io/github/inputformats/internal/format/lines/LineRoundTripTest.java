package io.github.inputformats.internal.format.lines;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.testing.RandomLayouts;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Whatever row a writer accepts reads back the same, also with {@code *} fields, nulls and blanks
 * at a record's end.
 */
class LineRoundTripTest {
  private final Random random = new Random(26);

  @TempDir Path dir;

  private <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private RandomLayouts.Sample value() {
    return oneOf(
        List.of(
            new RandomLayouts.Sample("text(2)#", () -> oneOf(Arrays.asList("", "x", "éz", null))),
            new RandomLayouts.Sample(
                "text(2)# null 'NA'", () -> oneOf(Arrays.asList("", "x", null))),
            new RandomLayouts.Sample("number(2)#", () -> oneOf(Arrays.asList(0L, 7L, -1L, null))),
            new RandomLayouts.Sample(
                "zoned(2)# blank zero", () -> oneOf(Arrays.asList(0L, 7L, null))),
            new RandomLayouts.Sample(
                "text(8)# as date 'yyyyMMdd'",
                () -> oneOf(Arrays.asList(LocalDate.of(2026, 1, 2), null))),
            new RandomLayouts.Sample(
                "struct<a number(1), b text(1)>#",
                () -> {
                  Map<String, Object> members = new LinkedHashMap<>();
                  members.put("a", oneOf(Arrays.asList(1L, null)));
                  members.put("b", oneOf(List.of("", "y")));
                  return members;
                })));
  }

  /** A last field, given the value of the counter {@code n} before it. */
  private Map.Entry<String, IntFunction<Object>> lastField() {
    RandomLayouts.Sample value = value();
    IntFunction<Object> elements = count -> Stream.generate(value.value()).limit(count).toList();
    return oneOf(
        List.of(
            Map.entry(value.text().replace("#", ""), count -> value.value().get()),
            Map.entry(value.text().replace("#", "[*]"), elements),
            Map.entry(value.text().replace("#", "[n]"), elements),
            Map.entry(value.text().replace("#", "[3]") + " limit n", elements),
            Map.entry("text(*)", count -> oneOf(List.of("", "é x"))),
            Map.entry("text(n)", count -> oneOf(List.of("", "x")))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "cp037", "UTF-16LE"})
  void whatIsAcceptedReadsBackTheSame(String encoding) throws IOException {
    int accepted = 0;
    int refused = 0;
    for (int round = 0; round < 600; round++) {
      Map.Entry<String, IntFunction<Object>> last = lastField();
      int count = random.nextInt(4);
      List<Object> row =
          Arrays.asList(
              random.nextInt(9) == 0 ? null : (long) count,
              random.nextInt(9) == 0 ? null : last.getValue().apply(count));
      Object[] options = {"layout", "n number(1), v " + last.getKey(), "encoding", encoding};
      for (boolean asLine : encoding.equals("UTF-16LE") ? List.of(true) : List.of(true, false)) {
        byte[] file;
        try {
          file = asLine ? line(row, options) : Records.encodeVarying(row, options);
        } catch (InputException e) {
          assertThat(e).hasMessageStartingWith("Cannot write");
          refused++;
          continue;
        }
        accepted++;
        Read read =
            asLine
                ? Read.of(new LinesFormat(), options)
                : Read.of(new VariableLengthFormat(), options)
                    .with(VariableLengthFormat.FRAMING, "varint");
        assertThat(
                read.run(
                        Samples.write(
                            dir,
                            "a",
                            asLine ? file : Samples.concat(new byte[] {(byte) file.length}, file)))
                    .values())
            .as("%s, as a line: %s", options[1], asLine)
            .containsExactly(row);
      }
    }
    assertThat(refused).isPositive().isLessThan(accepted);
  }

  private static byte[] line(List<Object> row, Object... options) throws IOException {
    LineSettings settings =
        LineSettings.of(Read.parse(new LinesFormat(), options), new Storage(Read.CONF));
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (LineWriter out = new LineWriter(settings, true, file)) {
      out.write(
          new LineEncoder(settings, Records.layout(options).root().columnType())
              .encode(Records.values(row)));
    }
    return file.toByteArray();
  }
}
