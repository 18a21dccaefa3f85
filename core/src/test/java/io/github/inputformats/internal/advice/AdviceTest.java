package io.github.inputformats.internal.advice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.internal.scan.Format;
import io.github.inputformats.testing.Frames;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an error leads with, for mistakes that people make. */
class AdviceTest {
  @TempDir Path dir;
  private final Random random = new Random(1);

  private String error(Format format, byte[] file, Object... options) {
    Path path = Samples.write(dir, "a", file);
    return catchThrowable(() -> Read.of(format, options).run(path))
        .getMessage()
        .replaceFirst("^\\S+: ", "");
  }

  private static byte[] records(int count, int length, ObjIntConsumer<ByteBuffer> record) {
    ByteBuffer out = ByteBuffer.allocate(count * length).order(ByteOrder.LITTLE_ENDIAN);
    IntStream.range(0, count).forEach(row -> record.accept(out, row));
    return out.array();
  }

  private byte[] sensors() {
    return records(
        120,
        20,
        (out, row) ->
            out.putLong(1_767_225_600L + 60 * row)
                .putShort((short) (100 + row % 3))
                .putShort((short) random.nextInt(1500, 2200))
                .put(List.of("roof    ", "cellar  ", "yard    ").get(row % 3).getBytes(UTF_8)));
  }

  @Test
  void aMissingFieldLeadsWithTheTrueLengthAndGetsNoOption() {
    byte[] floats =
        records(
            1000,
            16,
            (out, row) -> random.doubles(4).forEach(value -> out.putFloat((float) value)));
    assertThat(
            error(
                new FixedLengthFormat(),
                floats,
                "layout",
                "x float32, y float32, z float32",
                "byteOrder",
                "little"))
        .startsWith("its size would fit records of 16 bytes")
        .doesNotContain("=");
    assertThat(
            error(
                new FixedLengthFormat(),
                sensors(),
                "layout",
                "time int64, sensor uint16, site text(8)",
                "byteOrder",
                "little"))
        .startsWith("its bytes repeat as records of 20 bytes, and the layout has 18.")
        .doesNotContain("=");
  }

  @Test
  void aCutOrAHeaderIsToldByTheValues() {
    Object[] options = {
      "layout", "time int64, sensor uint16, raw int16, site text(8)", "byteOrder", "little"
    };
    byte[] whole = sensors();
    assertThat(error(new FixedLengthFormat(), Arrays.copyOf(whole, whole.length - 7), options))
        .contains("last 13 bytes", "partialRecord=drop");
    assertThat(
            error(
                new FixedLengthFormat(),
                Samples.concat("LOG v2\n".getBytes(UTF_8), whole),
                options))
        .doesNotContain("partialRecord=");
    byte[] lostInside = Samples.concat(whole, whole, Arrays.copyOfRange(whole, 4, whole.length));
    byte[] longTrailer = Samples.concat(whole, "END OF FILE, 120 RECORDS".getBytes(UTF_8));
    assertThat(List.of(lostInside, longTrailer))
        .noneMatch(
            file -> error(new FixedLengthFormat(), file, options).contains("partialRecord="));
  }

  @Test
  void theOtherByteOrderIsNamed() {
    byte[] dates = records(30, 4, (out, row) -> out.putInt(20270101 + row));
    byte[] prefixed = records(30, 7, (out, row) -> out.putInt(3).put("abc".getBytes(UTF_8)));
    byte[] counted = Samples.concat(Samples.hex("1E000000"), dates);
    assertThat(
            List.of(
                error(
                    new FixedLengthFormat(),
                    dates,
                    "layout",
                    "day int32 as date 'yyyyMMdd'",
                    "byteOrder",
                    "big"),
                error(
                    new VariableLengthFormat(),
                    prefixed,
                    "prefix",
                    "n uint32",
                    "recordLength",
                    "n",
                    "byteOrder",
                    "big"),
                error(
                    new FixedLengthFormat(),
                    counted,
                    "header",
                    "n uint32",
                    "recordCount",
                    "n",
                    "layout",
                    "v int32",
                    "byteOrder",
                    "big")))
        .allMatch(
            message -> message.startsWith("its numbers are little-endian. Set byteOrder=little."))
        .noneMatch(message -> message.contains("ignoreCorruptFiles"));
  }

  @Test
  void recordsThatAreRightKeepTheirByteOrder() {
    byte[] file = Samples.concat(Samples.hex("00000078"), sensors());
    assertThat(
            error(
                new FixedLengthFormat(),
                file,
                "header",
                "n uint32",
                "recordCount",
                "n",
                "layout",
                "time int64, id uint16, _ bytes(10)",
                "byteOrder",
                "little"))
        .startsWith("since only its header or prefix is big-endian")
        .doesNotContain("=");
  }

  @Test
  void storedSlotsAreNamedAlsoWhereOnlyTheDriverHasTheCopybook() {
    Path member = Samples.write(dir, "NAME.cpy", "       05 NAME PIC X(4).");
    Path copybook =
        Samples.write(
            dir,
            "r.cpy",
            "       01 R. 05 N PIC 9.\n       05 T PIC XX OCCURS 0 TO 3 DEPENDING ON N.\n       COPY NAME.");
    Path file = Samples.write(dir, "a", Frames.rdw(List.of("1aa    NAME".getBytes(UTF_8)), 99));
    Read read =
        Read.of(
            new VariableLengthFormat(),
            "framing",
            "rdw",
            "copybook",
            copybook,
            "encoding",
            "US-ASCII");
    assertThatThrownBy(
            () ->
                read.run(
                    all -> all,
                    () ->
                        Stream.of(member, copybook)
                            .forEach(path -> assertThat(path.toFile().delete()).isTrue()),
                    file))
        .hasMessageContaining("Set occurs=fixed.")
        .hasMessageNotContaining("extraBytes");
  }

  @Test
  void blocksOfFixedRecordsLoseNoRecord() {
    byte[] blocks =
        Frames.rdw(
            Stream.of("ab12cd34ef56", "gh78ij90kl12", "mn34")
                .map(block -> block.getBytes(UTF_8))
                .toList(),
            99);
    String fields = "t text(2), n number(2)";
    for (String framing : List.of("bdw", "rdw")) {
      assertThat(error(new VariableLengthFormat(), blocks, "framing", framing, "layout", fields))
          .contains("records struct<...>[*]")
          .doesNotContain("extraBytes");
    }
    assertThat(
            Read.of(
                    new VariableLengthFormat(),
                    "framing",
                    "rdw",
                    "layout",
                    "records struct<" + fields + ">[*]")
                .run(dir.resolve("a"))
                .firstColumn())
        .flatMap(block -> (List<?>) block)
        .hasSize(7);
  }

  @Test
  void aRemedyThatLeavesDataOutComesLastAndOnlyBehindGoodRecords() {
    String good = "a1".repeat(20);
    assertThat(
            error(
                new FixedLengthFormat(),
                (good + "a?").getBytes(UTF_8),
                "layout",
                "k text(1), n number(1)"))
        .endsWith("mode=DROPMALFORMED.");
    assertThat(
            error(
                new FixedLengthFormat(),
                ("a?" + good).getBytes(UTF_8),
                "layout",
                "k text(1), n number(1)"))
        .startsWith("only its first record is bad")
        .doesNotContain("mode");
  }
}
