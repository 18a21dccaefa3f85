package io.github.inputformats.internal.inspect.guess;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.layout.field.Endian;
import io.github.inputformats.testing.Effort;
import io.github.inputformats.testing.Samples;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class GuessTest extends Guessing {
  /** Fills one field of a record, given the record's number. */
  private interface Column {
    void put(ByteBuffer out, int row);
  }

  private static Column column(Random random, Charset charset) {
    int width = 4 + random.nextInt(20);
    List<String> words =
        Stream.generate(
                () ->
                    random
                        .ints(2 + random.nextInt(width - 1), 'a', 'z')
                        .mapToObj(Character::toString)
                        .collect(joining()))
            .limit(2 + random.nextInt(40))
            .toList();
    int most = 1 << (2 + random.nextInt(22));
    return switch (random.nextInt(8)) {
      case 0 -> (out, row) -> out.putInt(row);
      case 1 -> (out, row) -> out.putLong(1_700_000_000_000L + 250L * row);
      case 2 -> (out, row) -> out.putDouble(most * random.nextGaussian());
      case 3 -> (out, row) -> out.putFloat(most + random.nextFloat());
      case 4 -> (out, row) -> out.putShort((short) random.nextInt(Math.min(most, 3000)));
      case 5 ->
          (out, row) ->
              out.put("%07d".formatted(random.nextInt(most) % 10_000_000).getBytes(charset));
      default ->
          (out, row) ->
              out.put(
                  StringUtils.rightPad(words.get(random.nextInt(words.size())), width)
                      .getBytes(charset));
    };
  }

  @Test
  @Tag("slow")
  void theRecordsOfRandomLayoutsAreCountedOrLeftAlone() {
    List<String> wrong = new ArrayList<>();
    int silent = 0;
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed * 7919L);
      Charset charset = random.nextInt(4) == 0 ? Charset.forName("cp037") : UTF_8;
      List<Column> columns =
          Stream.generate(() -> column(random, charset)).limit(3 + random.nextInt(12)).toList();
      int rows = 20 + random.nextInt(random.nextBoolean() ? 50 : 600);
      ByteBuffer out =
          ByteBuffer.allocate(1 << 20)
              .order(random.nextBoolean() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
      boolean hasHeader = random.nextInt(3) == 0;
      out.put((hasHeader ? "LOG v1\0\0\1".repeat(1 + random.nextInt(3)) : "").getBytes(UTF_8));
      IntStream.range(0, rows).forEach(row -> columns.forEach(column -> column.put(out, row)));
      byte[] file = Arrays.copyOf(out.array(), out.position());
      if (guesses(file).isEmpty()) {
        silent += hasHeader ? 0 : 1;
      } else if (readAsGuessed(file).rows().size() != rows) {
        wrong.add(seed + ": " + rows + " rows in " + file.length + guesses(file));
      }
    }
    assertThat(wrong).hasSizeLessThan(3);
    assertThat(silent).isLessThan(4);
  }

  @Test
  void randomBytesAndOneRepeatedByteGiveNoRow() {
    Random random = new Random(3);
    for (int length :
        IntStream.concat(
                random.ints(Effort.rounds(60, 300), 0, 600),
                IntStream.of(5000, 40_000, 300_000, Effort.rounds(0, 3_000_000)))
            .toArray()) {
      byte[] bytes = new byte[length];
      random.nextBytes(bytes);
      assertThat(guesses(bytes)).as("%s bytes", length).isEmpty();
    }
    assertThat(guesses(new byte[3_000_000])).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(Endian.class)
  void aDraftHasTheNumbersAndTheText(Endian order) {
    Random random = new Random(1);
    ByteBuffer out = ByteBuffer.allocate(32 * 200).order(order.byteOrder());
    for (int row = 0; row < 200; row++) {
      out.putLong(1_767_225_600L + 60 * row)
          .putDouble(20 + random.nextGaussian())
          .putInt(random.nextInt(-500, 500))
          .putFloat(random.nextFloat())
          .put(List.of("roof    ", "cellar  ", "backyard").get(row % 3).getBytes(UTF_8));
    }
    assertThat(guesses(out.array()).get(0).options())
        .containsEntry("byteOrder", order.word())
        .containsEntry("layout", "f0 int64, f8 float64, f16 int32, f20 float32, f24 text(8)");
  }

  @Test
  void blanksDivideColumnsBelowATitle() {
    assertThat(
            readAsGuessed(
                    "\uFEFFstation   year  mean\r\nBergen    2025   8.4\r\n\r\nSão Paulo 2025  19.6\r\nNuuk      2024 -10.9"
                        .getBytes(UTF_8))
                .values())
        .hasToString("[[Bergen, 2025, 8.4], [São Paulo, 2025, 19.6], [Nuuk, 2024, -10.9]]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16", "UTF-16LE", "windows-1252", "cp037"})
  void theEncodingOfLinesIsFound(String charset) {
    List<String> lines =
        List.of(
            "The café on the corner opens at eight.",
            "Nobody-knows-why-it-closes-so-early-on-Sundays.",
            "End");
    assertThat(
            readAsGuessed(String.join("\n", lines).getBytes(Charset.forName(charset)))
                .firstColumn())
        .isEqualTo(lines);
  }

  @Test
  void aLargeFileIsGuessedFromItsStartAndALaterMisfitIsAnError() {
    byte[] table = ("100000 ab\n".repeat(110_000) + "n/a    a longer last line\n").getBytes(UTF_8);
    List<Guess> guesses = guesses(table);
    assertThatThrownBy(() -> read(guesses.get(0), table)).hasMessageContaining("bad value");
    assertThat(read(guesses.get(1), table).rows()).hasSize(110_001);
    ByteBuffer fortran = ByteBuffer.allocate(2 * 3_000_008);
    IntStream.of(0, 3_000_004, 3_000_008, 6_000_012).forEach(at -> fortran.putInt(at, 3_000_000));
    assertThat(guesses(fortran.array()).get(0).options())
        .isEqualTo(Map.of("framing", "fortran", "byteOrder", "big"));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 4})
  void bareLengthsAreFound(int width) {
    Random random = new Random(width);
    ByteBuffer out = ByteBuffer.allocate(10_000);
    for (int row = 0; row < 50; row++) {
      byte[] record = new byte[5 + random.nextInt(100)];
      random.nextBytes(record);
      (width == 2 ? out.putShort((short) record.length) : out.putInt(record.length)).put(record);
    }
    assertThat(readAsGuessed(Arrays.copyOf(out.array(), out.position())).rows()).hasSize(50);
  }

  @Test
  void whatPacksAFileIsNamedToo() {
    byte[] lines = "a 1\nb 2\nc 3\n".getBytes(UTF_8);
    byte[] tar = Samples.tar(Map.of("in/[x].txt", lines));
    for (byte[] packed :
        List.of(
            Samples.compress(Compression.ZSTD, lines),
            Samples.zip(Map.of("x.txt", lines)),
            tar,
            Samples.compress(Compression.GZIP, tar))) {
      assertThat(readAsGuessed(packed).values()).hasToString("[[a, 1], [b, 2], [c, 3]]");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"%-10d%-10d\n", "%-10d%10d\n"})
  void aLeftAlignedNumberKeepsItsRoomToGrow(String line) {
    String table =
        IntStream.range(0, 120_000)
            .mapToObj(row -> line.formatted(row, row % 1000))
            .collect(joining());

    assertThat(readAsGuessed(table.getBytes(UTF_8)).values())
        .last()
        .asString()
        .startsWith("[119999, 999");
  }

  @Test
  void roomForDigitsLeavesADecimalExact() {
    String table =
        Stream.of("29.607100", "3.000001", "0.500000")
            .map("ab%30s\n"::formatted)
            .collect(joining());

    assertThat(guesses(table.getBytes(UTF_8)).get(0).options().get("layout"))
        .endsWith("number(12,6)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\0", "END "})
  void aChainThatLeavesBytesOverIsNoGuess(String trailer) {
    Random random = new Random(5);
    ByteBuffer out = ByteBuffer.allocate(20_000);
    for (int row = 0; row < 100; row++) {
      byte[] record = new byte[5 + random.nextInt(100)];
      random.nextBytes(record);
      out.putShort((short) (4 + record.length)).putShort((short) 0).put(record);
    }
    out.put(trailer.repeat(80 / trailer.length()).getBytes(UTF_8));
    byte[] file = Arrays.copyOf(out.array(), out.position());

    assertThat(guesses(file)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void aLargeArrayOfSmallValuesIsNoChain(int kinds) {
    Random random = new Random(kinds);
    byte[] labels = new byte[Effort.rounds(1 << 18, 2 << 20)];
    IntStream.range(0, labels.length).forEach(i -> labels[i] = (byte) (1 + random.nextInt(kinds)));

    assertThat(guesses(labels)).extracting(Guess::format).doesNotContain("variablelength");
  }

  @Test
  void shortLengthsAreFoundInALargeFile() {
    Random random = new Random(9);
    ByteBuffer out = ByteBuffer.allocate(2 << 20);
    for (int row = 0; row < 50_000; row++) {
      byte[] record = new byte[20 + 5 * random.nextInt(4)];
      random.nextBytes(record);
      out.putShort((short) record.length).put(record);
    }

    assertThat(readAsGuessed(Arrays.copyOf(out.array(), out.position())).rows()).hasSize(50_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", ""})
  void aNumberThatGrowsAfterTheSampleKeepsItsDigits(String lineEnd) {
    String table =
        IntStream.range(0, 150_000)
            .mapToObj(row -> "Bergen    %8d".formatted(row) + lineEnd)
            .collect(joining());

    assertThat(readAsGuessed(table.getBytes(UTF_8)).values())
        .last()
        .asString()
        .startsWith("[Bergen, 149999");
  }

  private static byte[] counted(int rows) {
    Random random = new Random(rows);
    ByteBuffer out = ByteBuffer.allocate(20 * rows).order(ByteOrder.LITTLE_ENDIAN);
    IntStream.range(0, rows)
        .forEach(
            row ->
                out.putInt(row)
                    .putDouble(20 + 3 * random.nextGaussian())
                    .put("roof    ".getBytes(UTF_8)));
    return out.array();
  }

  @ParameterizedTest
  @Tag("slow")
  @ValueSource(ints = {1000, 10_000, 70_000})
  void recordsMustFillTheFile(int rows) {
    byte[] whole = counted(rows);
    assertThat(readAsGuessed(whole).rows()).hasSize(rows);
    assertThat(guesses(Samples.compress(Compression.GZIP, whole)).get(0).reason())
        .contains("every 20 bytes");
    assertThat(guesses(Arrays.copyOf(whole, whole.length - 7))).isEmpty();
    assertThat(guesses(Samples.concat("LOGGER v2 \0\0\0\0\1\2".getBytes(UTF_8), whole))).isEmpty();
    assertThat(
            readAsGuessed(
                    IntStream.range(0, rows)
                        .mapToObj(row -> "%6d%6d".formatted(row, 3 * row))
                        .collect(joining())
                        .getBytes(UTF_8))
                .rows())
        .hasSize(rows);
  }

  @Test
  void alignedTicksHaveTheirLengthAndCodesTheirZerosAndHighIds() {
    Random random = new Random(2);
    ByteBuffer ticks = ByteBuffer.allocate(32 * 20_000).order(ByteOrder.LITTLE_ENDIAN);
    for (int row = 0; row < 20_000; row++) {
      ticks
          .putLong(1_767_225_600_000_000_000L + 1_000_003L * row)
          .put(List.of("AAPL\0\0\0\0", "GOOGL\0\0\0").get(random.nextInt(2)).getBytes(UTF_8));
      ticks
          .putDouble(100 + random.nextInt(900) / 100.0)
          .putInt(100 * random.nextInt(1, 9))
          .putInt(random.nextBoolean() ? 'B' : 'S');
    }
    assertThat(readAsGuessed(ticks.array()).rows()).hasSize(20_000);
    ByteBuffer towns = ByteBuffer.allocate(16 * 300).order(ByteOrder.LITTLE_ENDIAN);
    for (int row = 0; row < 300; row++) {
      towns
          .putShort((short) (32_600 + row))
          .put("%-9s%05d".formatted(row % 2 == 0 ? "Ely" : "Nuuk", 202 + row).getBytes(UTF_8));
    }
    assertThat(readAsGuessed(towns.array()).values()).last().hasToString("[32899, Nuuk, 00501]");
  }

  @Test
  void theLinesOfImagesAreNoRecords() {
    Random random = new Random(4);
    byte[] images = new byte[3073 * 320];
    for (int at = 0; at < images.length; at++) {
      int pixel = at % 3073 - 1;
      int range = pixel < 0 ? 10 : 256;
      images[at] =
          (byte) (pixel < 32 ? random.nextInt(range) : images[at - 32] + random.nextInt(-2, 3));
    }
    assertThat(guesses(images)).allMatch(guess -> guess.reason().contains("every 3073 bytes"));
  }

  @Test
  void aGuessThatWouldNotReadIsNotOffered() {
    assertThat(guesses("@a\nAC\n+\nII\n".getBytes(UTF_8)).get(0).format()).isEqualTo("nline");
    assertThat(guesses("@a\nAC\n+\nII\n\n".getBytes(UTF_8)).get(0).format()).isEqualTo("lines");
  }
}
