package io.github.inputformats.internal.format.npy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.Times;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** numpy itself writes the files, and says what is in them. */
@EnabledIfSystemProperty(named = "python", matches = ".+")
class NumpyTest {
  private static final int ARRAYS = 600;

  private static String hex(String text) {
    return HexFormat.of().formatHex(text.getBytes(UTF_8));
  }

  private static String text(Object value, ColumnType type) {
    if (value instanceof List<?> elements) {
      return elements.stream()
          .map(element -> text(element, ((ColumnType.ArrayOf) type).element()))
          .collect(joining(",", "[", "]"));
    }
    if (value instanceof Map<?, ?> members) {
      return ((StructOf) type)
          .members().stream()
              .map(
                  member ->
                      hex(member.name()) + ":" + text(members.get(member.name()), member.type()))
              .collect(joining(",", "{", "}"));
    }
    if (value instanceof Float || value instanceof Double) {
      double number = ((Number) value).doubleValue();
      return Double.isNaN(number)
          ? "nan"
          : HexFormat.of().toHexDigits(Double.doubleToLongBits(number));
    }
    if (value instanceof String string) {
      return "x" + (type == ColumnType.Scalar.STRING ? hex(string) : string);
    }
    if (value instanceof Duration interval) {
      return "" + interval.toNanos() / 1000;
    }
    return value instanceof LocalDate || value instanceof LocalDateTime
        ? "" + Times.count(value)
        : String.valueOf(value);
  }

  @Test
  void randomDtypesAndShapesGiveWhatNumpyGives(@TempDir Path dir) throws Exception {
    Samples.run(
        dir,
        System.getProperty("python"),
        Path.of("src/test/python/arrays.py").toAbsolutePath().toString(),
        ".",
        "" + ARRAYS);
    Random random = new Random(1);
    for (int number = 0; number < ARRAYS; number++) {
      Path file = dir.resolve(number + ".npy" + (number % 7 == 0 ? ".gz" : ""));
      List<StructMember> columns = new ArrayList<>();
      Read.Result result =
          Read.of(
                  new NpyFormat(),
                  "maxPartitionBytes",
                  1 + file.toFile().length() / (1 + random.nextInt(9)))
              .inBlocksOf(1 + random.nextInt(500), 1 + random.nextInt(9))
              .run(
                  all -> {
                    columns.addAll(all.members());
                    return all;
                  },
                  () -> {},
                  file);
      Stream<String> rows = lines(result.values(), columns);
      assertThat(Stream.concat(Stream.of(names(columns)), rows))
          .as("%s: %s", file, columns)
          .containsExactlyElementsOf(Files.readAllLines(Path.of(file + ".txt")));
      assertThat(result.rows().stream().map(Read.Row::index))
          .isEqualTo(LongStream.range(0, result.rows().size()).boxed().toList());
    }
    try (Stream<Path> files = Files.list(dir)) {
      List<Path> spellings = files.filter(file -> file.toString().endsWith(".dtype")).toList();
      assertThat(spellings).hasSizeGreaterThan(ARRAYS / 4);
      for (Path each : spellings) {
        for (String dtype : Files.readAllLines(each)) {
          assertDtypeReadsAndWrites(each.toString().replaceFirst("\\.dtype$", ""), dtype);
        }
      }
    }
  }

  private static String names(List<StructMember> columns) {
    return columns.stream().map(column -> hex(column.name())).collect(joining(","));
  }

  private static Stream<String> lines(List<List<Object>> rows, List<StructMember> columns) {
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(i -> text(row.get(i), columns.get(i).type()))
                    .collect(joining("|")));
  }

  /** The same array from {@code tofile}, under the option {@code dtype}. */
  private static void assertDtypeReadsAndWrites(String file, String dtype) throws IOException {
    List<String> printed = Files.readAllLines(Path.of(file + ".txt"));
    List<String> expected = printed.subList(1, printed.size());
    Object[] options = {"dtype", dtype};
    Layout layout = Records.layout(options);
    List<StructMember> columns = layout.root().columnType().members();
    assertThat(names(columns)).as(dtype).isEqualTo(printed.get(0));
    assertThat(
            lines(
                Read.of(new FixedLengthFormat(), options).run(Path.of(file + ".raw")).values(),
                columns))
        .as("%s", options[1])
        .isEqualTo(expected);
    List<Object> first =
        Records.raw(
            Arrays.copyOf(Files.readAllBytes(Path.of(file + ".raw")), layout.width()), options);
    if (!first.toString().contains("\0")) {
      assertThat(lines(List.of(Records.decode(Records.encode(first, options), options)), columns))
          .as("%s", options[1])
          .containsExactly(expected.get(0));
    }
  }
}
