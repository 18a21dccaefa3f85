package io.github.inputformats.internal.format.fixedlength;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.fixedlength.Description;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.testing.FormatContract;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FixedLengthTest extends FormatContract {
  private static Read fixed(Object... options) {
    return Read.of(new FixedLengthFormat(), options);
  }

  @Override
  protected Read read() {
    return fixed("layout", "word text(4)");
  }

  @Override
  protected byte[] file(List<String> words) {
    return String.join("", words).getBytes(UTF_8);
  }

  @Test
  void headerAndFooterAreSkippedOncePerFile() {
    byte[] bytes = "hhhAAAABBBBCCCCff".getBytes(UTF_8);
    for (Path file :
        List.of(
            Samples.write(dir, "a", bytes),
            Samples.write(dir, "a.gz", Samples.compress(Compression.GZIP, bytes)))) {
      assertThat(
              fixed("layout", "v text(4)", "headerBytes", 3, "footerBytes", 2).sweep(file).rows())
          .containsExactly(
              new Read.Row(List.of("AAAA"), 3, 0),
              new Read.Row(List.of("BBBB"), 7, 1),
              new Read.Row(List.of("CCCC"), 11, 2));
    }
  }

  @Test
  void aCompressedSizeThatAlsoDividesIsNotTakenForRecords() {
    byte[] packed = Samples.compress(Compression.GZIP, "AAA1BBB2CCC3".getBytes(UTF_8));
    assertThat(packed).hasSize(32);
    Samples.write(dir, "a.gz", packed);
    Samples.write(dir, "b", "DDD4");
    assertThat(read().run(dir).firstColumn()).containsExactly("AAA1", "BBB2", "CCC3", "DDD4");
  }

  @Test
  void aPartialRecordFailsUnlessDropped() {
    for (Path file :
        List.of(
            Samples.write(dir, "a", "AAAABBBBCC"),
            Samples.write(
                dir, "a.gz", Samples.compress(Compression.GZIP, "AAAABBBBCC".getBytes(UTF_8))))) {
      assertThatThrownBy(() -> read().run(file))
          .hasMessageContainingAll(file.toString(), "its 10 ", "length 4", "2 bytes left over");
      assertThat(fixed("layout", "v text(4)", "partialRecord", "drop").sweep(file).firstColumn())
          .containsExactly("AAAA", "BBBB");
      Read.Result ignored = read().with(ReadOptions.IGNORE_CORRUPT, true).run(file);
      assertThat(ignored.firstColumn()).containsExactly("AAAA", "BBBB");
      assertThat(ignored.skippedFiles()).isOne();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "41414141 0A 42424242 0A | recordLength=5",
        "41414141 0D0A 42424242 0D0A 43434343 0D0A | CRLF",
        "41414141 42424242 0A | footerBytes=1",
        "41414141 42424242 0D0A1A | footerBytes=3",
        "41414141 1A | 0x1A",
        "EFBBBF 41414141 | byte-order mark",
        "0102 41414141 42424242 | 2 bytes left over",
        "0102030405 0102030405 0102030405 0102030405 0102030405 0102030405 0102030405 | recordLength=5",
        "00080000 41414141 00080000 414141 | descriptor word"
      })
  void aSizeThatDoesNotFitIsDiagnosed(String hex, String cause) {
    assertThatThrownBy(
            () -> fixed("recordLength", 4).run(Samples.write(dir, "a", Samples.hex(hex))))
        .hasMessageContaining(cause);
  }

  @Test
  void textWithLineEndsIsRefusedEvenIfItsSizeFits() {
    Path file = Samples.write(dir, "a", "AAAA\nBBBB\nCCCC\nDDDD\n");
    assertThatThrownBy(() -> read().run(file)).hasMessageContaining("format lines");
    assertThatThrownBy(
            () ->
                fixed("layout", "v text(4)", "partialRecord", "drop")
                    .run(Samples.write(dir, "b", "AAAA\r\nBBBB\r\nCCCC\r\n")))
        .hasMessageContaining("CRLF");
    assertThatThrownBy(
            () -> fixed("layout", "v text(3)").run(Samples.write(dir, "c", "\uFEFFAAABBB")))
        .hasMessageContaining("byte-order mark");
    assertThat(fixed("layout", "v text(4)", "recordLength", 5).run(file).rows()).hasSize(4);
  }

  @Test
  void aFileShorterThanItsHeaderFails() {
    assertThatThrownBy(
            () ->
                fixed("recordLength", 2, "headerBytes", 4, "partialRecord", "drop")
                    .run(Samples.write(dir, "a", "hh")))
        .hasMessageContaining("headerBytes");
  }

  @Test
  void theRecordLengthMustBeKnownAndHoldTheLayout() {
    Path file = Samples.write(dir, "a", "");
    assertThatThrownBy(() -> fixed().run(file)).hasMessageContaining("recordLength is required");
    assertThatThrownBy(() -> fixed("layout", "a int8 at 3").run(file))
        .hasMessageContainingAll("recordLength is required", "gap");
    assertThatThrownBy(() -> fixed("layout", "a text(9)", "recordLength", 8).run(file))
        .hasMessageContaining("needs 9 bytes");
    assertThatThrownBy(() -> fixed("recordLength", (128 << 20) + 1).run(file))
        .hasMessageContainingAll("134217728", "maxRecordBytes");
    assertThatThrownBy(() -> fixed("recordLength", 0)).hasMessageContaining("from 1");
  }

  @Test
  void describeShowsOffsetsAndBytesBesideValues() {
    Description description =
        Description.of(
            Map.of("layout", "id uint16, days struct<t number(3)>[2]", "byteOrder", "big"),
            Read.CONF);
    assertThat(description.fields())
        .isEqualTo(
            """
        field      offset  width  type
        id         0       2      int
        days       2       6      array<struct> of 2
        days[0].t  2       3      int
        record length: 8
        """);
    assertThat(description.records(Samples.write(dir, "a", "\1\2-123x4!").toString(), 5, Read.CONF))
        .contains(
            "0       id         0       2      int   01 02     258",
            "0       days[0].t  2       3      int   2D 31 32  -12",
            "0       days[1].t  5       3      int   33 78 34         The bytes are not a number.",
            "1 byte left over");
  }

  @Test
  void aLayoutThatTakesTheRestIsCountedToo() {
    assertThat(
            fixed("layout", "v int8[*]", "recordLength", 2)
                .run(all -> StructOf.of(), () -> {}, Samples.write(dir, "a", "abcd"))
                .rows())
        .hasSize(2);
  }
}
