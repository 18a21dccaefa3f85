package io.github.inputformats.internal.format.npy;

import static io.github.inputformats.testing.Samples.hex;
import static io.github.inputformats.testing.Samples.npy;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.scan.slice.FileSlice;
import io.github.inputformats.internal.scan.task.DecodedBlock;
import io.github.inputformats.internal.scan.task.Feed;
import io.github.inputformats.testing.FormatContract;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NpyTest extends FormatContract {
  @Override
  protected Read read() {
    return Read.of(new NpyFormat());
  }

  @Override
  protected byte[] file(List<String> words) {
    return npy("'|S4'", "(" + words.size() + ",)", false, String.join("", words).getBytes(UTF_8));
  }

  @Test
  void filesMayDifferInByteOrderWidthUnitAndLayout() {
    Samples.write(
        dir,
        "a.npy",
        npy(
            "[('n', '<i2'), ('s', '|S1'), ('t', '<M8[s]')]",
            "(1,)",
            false,
            hex("0100 41 0100000000000000")));
    Samples.write(
        dir,
        "b.npy",
        npy(
            "[('s', '>U2'), ('', '|V1'), ('n', '>i2'), ('t', '>M8[m]')]",
            "(1L,)",
            true,
            hex("00000042 00000043 FF 0002 0000000000000001")));
    assertThat(read().run(dir).values())
        .containsExactly(
            List.of(1L, "A", LocalDateTime.of(1970, 1, 1, 0, 0, 1)),
            List.of(2L, "BC", LocalDateTime.of(1970, 1, 1, 0, 1)));
    assertThatThrownBy(() -> Read.of(new NpyFormat(), "datetimes", "integers").run(dir))
        .hasMessageContainingAll("Column t is bigint of M8[m]", "b.npy", "M8[s]", "a.npy");
    Samples.write(
        dir,
        "c.npy",
        npy("[('n', '<i4'), ('s', '|S1'), ('t', '<M8[s]')]", "(0,)", false, new byte[0]));
    assertThatThrownBy(() -> read().run(dir))
        .hasMessageContainingAll("Column n is int in", "c.npy", "smallint");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 7, 8, 9})
  void aByteThatIsNotUtf8IsFoundAtAnyPlaceOfShortText(int width) {
    for (int place = 0; place < 3 * width; place++) {
      byte[] values = "x".repeat(3 * width).getBytes(UTF_8);
      values[place] = (byte) 0xFF;
      Path file = Samples.write(dir, "a.npy", npy("'|S" + width + "'", "(3,)", false, values));
      assertThat(Read.of(new NpyFormat(), "mode", "DROPMALFORMED").run(file).firstColumn())
          .containsExactly("x".repeat(width), "x".repeat(width));
    }
  }

  @Test
  void shortTextLosesOnlyItsFinalNulsInAnyEncoding() {
    Path file =
        Samples.write(dir, "a.npy", npy("'|S3'", "(3,)", false, hex("4B2000 004B00 000000")));
    assertThat(read().run(file).firstColumn()).containsExactly("K ", "\0K", "");
    assertThat(Read.of(new NpyFormat(), "encoding", "cp037").run(file).firstColumn())
        .containsExactly(".\u0080", "\0.", "");
  }

  @Test
  void aTimeFinerThanAMicrosecondIsBadUnlessItIsCounted() {
    Path file =
        Samples.write(
            dir,
            "a.npy",
            npy(
                "'>M8[ns]'",
                "(3,)",
                false,
                hex("00000000000003E8 8000000000000000 0000000000000001")));
    assertThat(read().following("datetimes=integers", file).firstColumn())
        .containsExactly(1000L, null, 1L);
    assertThat(Read.of(new NpyFormat(), "mode", "DROPMALFORMED").run(file).firstColumn())
        .containsExactly(LocalDateTime.of(1970, 1, 1, 0, 0, 0, 1000), null);
  }

  @Test
  void everyCutAndAnyAddedByteIsNoticed() {
    for (boolean fortranOrder : List.of(false, true)) {
      byte[] whole = npy("'|u1'", "(3, 2)", fortranOrder, hex("010203040506"));
      for (int length = 0; length <= whole.length + 2; length++) {
        for (Compression codec :
            length == whole.length
                ? List.<Compression>of()
                : List.of(Compression.NONE, Compression.GZIP)) {
          Path file =
              Samples.write(
                  dir,
                  "a.npy" + codec.extension(),
                  Samples.compress(codec, Arrays.copyOf(whole, length)));
          assertThatThrownBy(() -> read().run(all -> StructOf.of(), () -> {}, file))
              .isInstanceOf(CorruptFileException.class);
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "'|O';(1,);Python objects",
        "[('a', '<i4'), ('b', '|O')];(1,);Python objects in b",
        "'<f16';(1,);astype",
        "[('a', '|u1'), ('A', '|u1')];(1,);two named A",
        "'<i8';(999999999999999999,);should have 999999999999999999 records",
        "'<i8';(1, 99999999999, 99999999999);maxRecordBytes",
        "'|S999999999';(1,);maxRecordBytes",
        "'<i8';(99999999999, 0);rows of no bytes",
        "'|u1';(1, 9999, 9999, 0);values in a row",
        "'<i8';(-1,);malformed",
        "__import__('os').system('x');(1,);malformed",
        "'i4';(1,);no byte order"
      })
  void whatCannotBeReadIsRefusedByName(String descr, String shape, String cause) {
    Path file = Samples.write(dir, "a.npy", npy(descr, shape, false, new byte[0]));
    assertThatThrownBy(() -> read().run(file))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("a.npy", cause);
  }

  @Test
  void fortranOrderIsGatheredAcrossChunks() {
    int rows = 700_000;
    ByteBuffer data = ByteBuffer.allocate(rows * 16);
    IntStream.range(0, 4 * rows).forEach(data::putInt);
    Path file =
        Samples.write(dir, "a.npy", npy("'>i4'", "(" + rows + ", 2, 2)", true, data.array()));
    long seen = 0;
    try (Storage storage = new Storage(Read.CONF)) {
      SourceFile listed = storage.file("file:" + file);
      try (Feed<DecodedBlock> blocks =
          read()
              .spec(List.of(listed), all -> all)
              .open(List.of(FileSlice.whole(listed)), Read.CONF)) {
        for (DecodedBlock block = blocks.next(); block != null; block = blocks.next()) {
          seen += block.rows();
          long last = seen - 1;
          assertThat(block.columns().get(0).value(block.rows() - 1))
              .isEqualTo(
                  List.of(List.of(last, last + 2 * rows), List.of(last + rows, last + 3 * rows)));
        }
      }
    }
    assertThat(seen).isEqualTo(rows);
  }

  @Test
  void fixedlengthNamesThisFormatUnlessItIsToldOfTheHeader() {
    byte[] bytes = file(List.of("abcd"));
    Path file = Samples.write(dir, "a", bytes);
    for (int length : new int[] {1, 7}) {
      Read raw = Read.of(new FixedLengthFormat(), "recordLength", length);
      assertThatThrownBy(() -> raw.run(file)).hasMessageContaining("Use format npy");
      assertThatThrownBy(() -> raw.run(all -> StructOf.of(), () -> {}, file))
          .hasMessageContaining("Use format npy");
    }
    assertThat(
            Read.of(new FixedLengthFormat(), "layout", "v text(4)", "headerBytes", bytes.length - 4)
                .run(file)
                .firstColumn())
        .containsExactly("abcd");
  }
}
