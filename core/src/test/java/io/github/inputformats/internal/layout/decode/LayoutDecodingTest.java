package io.github.inputformats.internal.layout.decode;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LayoutDecodingTest {
  @TempDir Path dir;

  private static List<Object> text(String record, String layout, Object... options) {
    return Records.decode(
        record.getBytes(UTF_8),
        Stream.concat(Stream.of("layout", layout), Stream.of(options)).toArray());
  }

  @Test
  void textIsTrimmedAndConvertedAsTheJdkDoes() {
    Random random = new Random(5);
    for (int round = 0; round < 8000; round++) {
      Charset charset =
          Charset.forName(
              List.of("UTF-8", "cp037", "windows-1252", "UTF-16BE", "US-ASCII").get(round % 5));
      String alphabet = charset.equals(US_ASCII) ? "     \0\t!~aZ" : "     \0\t!éaZ";
      String text =
          random
                  .ints(1 + random.nextInt(20), 0, alphabet.length())
                  .mapToObj(i -> "" + alphabet.charAt(i))
                  .collect(joining())
              + " ".repeat(random.nextInt(3) * 5);
      byte[] stored = text.getBytes(charset);
      Map.of("both", text.trim(), "right", ("x" + text).trim().substring(1), "none", text)
          .forEach(
              (trim, expected) ->
                  assertThat(
                          Records.decode(
                              stored,
                              "layout",
                              "v text(" + stored.length + ")",
                              "encoding",
                              charset,
                              "trim",
                              trim))
                      .containsExactly(expected));
    }
  }

  @Test
  void widthsCountBytes() {
    assertThat(text("éé42", "name text(4), n number(2)")).containsExactly("éé", 42L);
    assertThatThrownBy(() -> text("éé42", "name text(3), _ bytes(1), n number(2)"))
        .hasMessageContainingAll("field name", "C3 A9 C3", "encoding");
    assertThatThrownBy(
            () ->
                Records.decode(
                    Samples.hex("81"), "layout", "v text(1)", "encoding", "windows-1252"))
        .hasMessageContaining("not valid windows-1252");
  }

  @Test
  void structsArraysOverlapsAndSkips() {
    assertThat(
            text(
                "ab1x2y..z",
                "both text(2), second text(1) at 1, pairs struct<n number(1), c text(1)>[2], _ text(2), `a b` text(1)"))
        .containsExactly(
            "ab", "b", List.of(Map.of("n", 1L, "c", "x"), Map.of("n", 2L, "c", "y")), "z");
  }

  @Test
  void whenAndLimitReachIntoArrays() {
    String layout =
        "kind text(1), n number(1), rows struct<m number(1), v number(1)[2] limit m when kind = 'A'>[2] limit n";
    assertThat(text("A217?256", layout).get(2))
        .isEqualTo(
            List.of(Map.of("m", 1L, "v", List.of(7L)), Map.of("m", 2L, "v", List.of(5L, 6L))));
    assertThat(text("B11?????", layout).get(2).toString()).isEqualTo("[{m=1, v=null}]");
    assertThat(text("A ??????", layout).get(2)).isNull();
    assertThatThrownBy(() -> text("A3000000", layout))
        .hasMessageContainingAll("field n", "offset 1", "33", "count from 0 to 2");
    assertThat(text("A 1", "k text(2), n number(1) when k = 'A'", "trim", "none"))
        .containsExactly("A ", 1L);
    assertThat(text("07x", "k number(2), a text(1) when k = '7', b text(1) at 2 when k = 8"))
        .containsExactly(7L, "x", null);
  }

  @Test
  void modesDoNotDependOnTheSelection() {
    Path file = Samples.write(dir, "a", "A01B?2C03");
    Read read = Read.of(new FixedLengthFormat(), "layout", "k text(1), n number(2)");
    assertThatThrownBy(() -> read.run(file))
        .hasMessageContainingAll(file.toString(), "field n", "offset 4", "3F 32", "option mode");
    assertThat(read.run(all -> all.without("n"), () -> {}, file).rows()).hasSize(3);
    Read dropping = read.with(LayoutOptions.MODE, "DROPMALFORMED");
    assertThat(dropping.sweep(file).values()).containsExactly(List.of("A", 1L), List.of("C", 3L));
    assertThat(dropping.run(all -> StructOf.of(), () -> {}, file).rows())
        .extracting(Read.Row::index)
        .containsExactly(0L, 2L);
    Read.Result kept =
        read.with(LayoutOptions.MODE, "PERMISSIVE")
            .run(all -> all.without("n").without("k"), () -> {}, file);
    assertThat(kept.firstColumn()).containsExactly(null, "423f32", null);
    assertThat(kept.badRecords()).isOne();
  }

  @Test
  void numbersAndSingleByteTextAllocateNothingPerValue() {
    Object[] options = {
      "encoding",
      "cp037",
      "byteOrder",
      "big",
      "layout",
      "a int24, b uint64, c int96 scale 2, d packed(6), e packed(9) scale 2, f zoned(7), g number(9,2), h text(9), i ibm32, j int8[3], k bool, l float16, m real(24), n cstring(4), o uint8 bits 1-2, p int16 null -1 null x'8000', q text(2) expect 'ok', r text(24) as timestamp 'dd MMM yyyy HH:mm XXX', s packed(5) as date 'yyyyMMdd', t int64 as timestamp nanos, u text(8) encoding 'UTF-16BE', v number(3) null 'NA', w int8[1][1]"
    };
    byte[] record =
        Records.encode(
            List.of(
                1L,
                BigDecimal.TEN,
                BigDecimal.ONE,
                -5L,
                BigDecimal.TEN,
                -7L,
                BigDecimal.ONE,
                "José",
                1.5,
                List.of(1L, 2L, 3L),
                true,
                0.5f,
                1.2345678901234567e-101,
                "ab",
                2L,
                3L,
                "ok",
                Instant.EPOCH,
                LocalDate.of(2024, 2, 29),
                Instant.EPOCH,
                "Zoë",
                7L,
                List.of(List.of(1L))),
            options);
    RecordBlock block =
        Records.block(
            Samples.concat(Collections.nCopies(5000, record).toArray(byte[][]::new)),
            record.length);
    BlockDecoder decoder = Records.decoding(options).decoder(Records.decoding(options).columns());
    com.sun.management.ThreadMXBean threads =
        (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    decoder.decode(block);
    long before = threads.getCurrentThreadAllocatedBytes();
    decoder.decode(block);
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(block.count());
  }
}
