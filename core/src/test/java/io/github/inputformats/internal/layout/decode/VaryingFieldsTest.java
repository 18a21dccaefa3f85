package io.github.inputformats.internal.layout.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.testing.Frames;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fields whose size is in the record, in each format that takes a layout. */
class VaryingFieldsTest {
  private static final String NESTED =
"""
       01 R.
          05 N PIC 9.
          05 G OCCURS 0 TO 3 DEPENDING ON N.
             10 M PIC 9.
             10 V PIC X OCCURS 0 TO 2 DEPENDING ON M.
             10 W PIC X.
          05 FILLER PIC X.
          05 Z PIC 99.
""";

  private final Random random = new Random(5);

  @TempDir Path dir;

  /** A value, and the text that stores it. */
  private record Stored(Object value, String text) {}

  private record Shape(String layout, Supplier<Stored> values) {}

  /** A struct of counted text, counted arrays and plain numbers, nested to this depth. */
  private Shape struct(int depth) {
    List<Shape> elements =
        Stream.generate(
                () ->
                    depth > 0 && random.nextBoolean()
                        ? nested(depth)
                        : new Shape("number(2)", this::number))
            .limit(1 + random.nextInt(3))
            .toList();
    int[] kinds = random.ints(elements.size(), 0, 3).toArray();
    String layout =
        IntStream.range(0, kinds.length)
            .mapToObj(
                i ->
                    "n%d number(1), _ text(1), f%<d %s"
                        .formatted(
                            i,
                            List.of(
                                    "text(n" + i + ")",
                                    elements.get(i).layout() + "[n" + i + "]",
                                    elements.get(i).layout())
                                .get(kinds[i])))
            .collect(joining(", "));
    return new Shape(
        layout,
        () -> {
          Map<String, Object> members = new LinkedHashMap<>();
          StringBuilder text = new StringBuilder();
          for (int i = 0; i < kinds.length; i++) {
            int count = random.nextInt(4);
            Stored member = member(kinds[i], count, elements.get(i));
            members.put("n" + i, (long) count);
            members.put("f" + i, member.value());
            text.append(count).append(' ').append(member.text());
          }
          return new Stored(members, text.toString());
        });
  }

  private Shape nested(int depth) {
    Shape inner = struct(depth - 1);
    return new Shape("struct<" + inner.layout() + ">", inner.values());
  }

  private Stored number() {
    long value = random.nextInt(10, 100);
    return new Stored(value, "" + value);
  }

  private static Stored member(int kind, int count, Shape element) {
    if (kind == 0) {
      return new Stored("xyz".substring(0, count), "xyz".substring(0, count));
    }
    List<Stored> items = Stream.generate(element.values()).limit(kind == 1 ? count : 1).toList();
    return kind == 1
        ? new Stored(
            items.stream().map(Stored::value).toList(),
            items.stream().map(Stored::text).collect(joining()))
        : items.get(0);
  }

  private static List<Object> row(Stored record) {
    return new ArrayList<>(((Map<?, ?>) record.value()).values());
  }

  @Test
  void randomLayoutsReadAndWriteAlikeInEveryFormat() {
    for (int round = 0; round < 60; round++) {
      Shape shape = struct(2);
      List<Stored> records = Stream.generate(shape.values()).limit(5).toList();
      List<String> texts = records.stream().map(Stored::text).toList();
      int width = texts.stream().mapToInt(String::length).max().orElseThrow() + random.nextInt(2);
      Map<Read, byte[]> files =
          Map.of(
              Read.of(new LinesFormat(), "layout", shape.layout()),
                  texts.stream()
                      .map(text -> text.stripTrailing() + "\r\n")
                      .collect(joining())
                      .getBytes(UTF_8),
              Read.of(new FixedLengthFormat(), "layout", shape.layout(), "recordLength", width),
                  texts.stream()
                      .map(text -> text + " ".repeat(width - text.length()))
                      .collect(joining())
                      .getBytes(UTF_8),
              Read.of(new VariableLengthFormat(), "layout", shape.layout(), "framing", "layout"),
                  String.join("", texts).getBytes(UTF_8),
              Read.of(new VariableLengthFormat(), "layout", shape.layout(), "framing", "rdw"),
                  Frames.rdw(texts.stream().map(text -> text.getBytes(UTF_8)).toList(), 9));
      files.forEach(
          (read, bytes) -> {
            Path file = Samples.write(dir, "a", bytes);
            assertThat(read.inBlocksOf(1 + random.nextInt(300)).run(file).values())
                .as(shape.layout())
                .isEqualTo(records.stream().map(VaryingFieldsTest::row).toList());
            assertThat(
                    read.run(
                            all -> StructOf.of(all.members().get(all.members().size() - 1)),
                            () -> {},
                            file)
                        .firstColumn())
                .isEqualTo(
                    records.stream()
                        .map(VaryingFieldsTest::row)
                        .map(row -> row.get(row.size() - 1))
                        .toList());
          });
      records.forEach(
          record ->
              assertThat(Records.encodeVarying(row(record), "layout", shape.layout()))
                  .asString(UTF_8)
                  .isEqualTo(record.text()));
    }
  }

  private String lines(String layout, String text) {
    return Read.of(new LinesFormat(), "layout", layout)
        .run(Samples.write(dir, "a", text))
        .values()
        .toString();
  }

  @Test
  void inLinesSizesCountCharactersAndTrailingBlanksChangeNothing() {
    assertThat(lines("n number(1), t text(n), rest text(*)", "2éñand so on\n3a\n3a     \n"))
        .isEqualTo("[[2, éñ, and so on], [3, a, ], [3, a, ]]");
    assertThat(lines("id text(1), v number(3)[*]", "a  1  2\nb\nc  3      \n"))
        .isEqualTo("[[a, [1, 2]], [b, []], [c, [3]]]");
    assertThatThrownBy(() -> lines("n number(1), t text(n)", "1ab\n"))
        .hasMessageContainingAll("offset 2", "past the layout's end", "may lack a field");
    assertThatThrownBy(() -> lines("n number(9), v text(2)[n]", "999999999ab\n"))
        .hasMessageContaining("more than the record holds");
    assertThatThrownBy(() -> lines("n number(1), t text(n), z number(3)", "1a123\n2ab12"))
        .hasMessageContaining("stops inside a number, in field z");
  }

  @Test
  void anUnselectedFieldIsNotDecoded() {
    Path file = Samples.write(dir, "a", "2bad!77\n");
    assertThat(
            Read.of(new LinesFormat(), "layout", "n number(1), v number(2)[n], z number(2)")
                .run(all -> all.without("v"), () -> {}, file)
                .values())
        .containsExactly(List.of(2L, 77L));
  }

  @Test
  void fieldsAfterAnOccursDependingOnMove() {
    Object[] options = {"copybookText", NESTED, "encoding", "US-ASCII"};
    List<Object> row = Records.decode("20a2bcd 42      ".getBytes(UTF_8), options);
    assertThat(row.toString()).isEqualTo("[2, [{M=0, V=[], W=a}, {M=2, V=[b, c], W=d}], 42]");
    assertThat(Records.encode(row, options)).asString(UTF_8).isEqualTo("20a2bcd 42      ");
    assertThat(Records.encodeVarying(row, options)).asString(UTF_8).isEqualTo("20a2bcd 42");
  }

  @Test
  void linesThatStoreEverySlotAreNotTakenForOnesWhoseFieldsMove() {
    Read read =
        Read.of(
            new LinesFormat(),
            "copybookText",
            "01 R. 05 N PIC 9. 05 V PIC X OCCURS 0 TO 3 DEPENDING ON N. 05 Z PIC X.",
            "encoding",
            "US-ASCII");
    assertThat(read.run(Samples.write(dir, "a", "1az\n3a\n")).values().toString())
        .isEqualTo("[[1, [a], z], [3, [a, , ], ]]");
    assertThatThrownBy(() -> read.run(Samples.write(dir, "a", "1a  z\n")))
        .hasMessageContaining("Set occurs=fixed");
  }

  @Test
  void aCountThatDisagreesIsNotWritten() {
    assertThatThrownBy(
            () -> Records.encodeVarying(List.of(1L, "ab"), "layout", "n int8, t text(n)"))
        .hasMessageContaining("it takes 2 bytes");
    assertThatThrownBy(
            () ->
                Records.encodeVarying(
                    List.of(1L, List.of(5L, 6L), 7L), "layout", "n int8, v int8[n], z int8"))
        .hasMessageContaining("its limit says 1");
    assertThatThrownBy(
            () ->
                Records.encodeVarying(
                    Arrays.asList(1L, null, 7L), "layout", "n int8, v int8[n], z int8"))
        .hasMessageContaining("Cannot write null");
  }

  @Test
  void nullsAtTheEndShortenARecord() {
    assertThat(
            Records.encodeVarying(
                Arrays.asList(1L, null, null), "layout", "a int8, b int8, c text(4)"))
        .containsExactly(1);
    assertThatThrownBy(
            () ->
                Records.encodeVarying(
                    Arrays.asList(1L, null, "x"), "layout", "a int8, b int8, c text(4)"))
        .hasMessageContaining("Cannot write null to field b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a text(*), b int8 | nothing can follow", "a text(*)[2] | cannot take the rest",
            "n int8, a text(n)[n] | field of fixed size",
        "t text(1), a text(t) | cannot count", "n int8, a int8[n] limit n | limit is for",
            "a text(n), n int8 | not an earlier field"
      })
  void aLayoutWithNoMeaningIsRefused(String layout, String message) {
    assertThatThrownBy(() -> Records.layout("layout", layout)).hasMessageContaining(message);
  }
}
