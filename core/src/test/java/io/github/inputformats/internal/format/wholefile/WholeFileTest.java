package io.github.inputformats.internal.format.wholefile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.testing.FormatContract;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WholeFileTest extends FormatContract {
  private static Read whole(Object... options) {
    return Read.of(new WholeFileFormat(), options);
  }

  @Override
  protected Read read() {
    return whole("encoding", "UTF-8");
  }

  @Override
  protected byte[] file(List<String> words) {
    return words.get(0).getBytes(UTF_8);
  }

  @Override
  protected int mostRecords() {
    return 1;
  }

  @Test
  void bytesAreAsStoredAndAnEmptyFileIsARow() {
    Samples.write(dir, "a.gz", Samples.hex("EF BB BF 00"));
    Samples.write(dir, "b", "");
    assertThat(whole().run(dir).firstColumn()).containsExactly("efbbbf00", "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "GB18030"})
  void textLosesOneByteOrderMark(String charset) {
    assertThat(
            whole("encoding", charset)
                .run(Samples.write(dir, "a", "\uFEFFcafé\r\n".getBytes(Charset.forName(charset))))
                .firstColumn())
        .containsExactly("café\r\n");
  }

  @Test
  void invalidTextNamesItsOffsetAndTheOption() {
    Path file = Samples.write(dir, "a", Samples.hex("63 61 66 E9"));
    assertThatThrownBy(() -> read().run(file))
        .hasMessageContainingAll("E9 at offset 3", "encoding");
    assertThat(whole("encoding", "latin1").run(file).firstColumn()).containsExactly("café");
  }

  @Test
  void contentOverTheLimitIsRefusedBeforeItIsAllocated() throws IOException {
    for (long length : new long[] {Words.LARGEST_ARRAY + 1L, 1L << 31, (1L << 32) + 1}) {
      Path file = Samples.sparse(dir, "huge", new byte[0], length);
      assertThatThrownBy(() -> whole().run(file))
          .hasMessageContainingAll("huge", "" + Words.LARGEST_ARRAY, "maxRecordBytes");
    }
    Path zeros = Samples.write(dir, "z.gz", Samples.compress(Compression.GZIP, new byte[2 << 20]));
    assertThatThrownBy(() -> whole("compression", "auto", "maxRecordBytes", "1m").run(zeros))
        .hasMessageContainingAll("z.gz", "1048576");
    assertThat(whole("compression", "auto", "maxRecordBytes", "2m").run(zeros).rows()).hasSize(1);
  }

  @Test
  void aFileThatGrewIsNotCut() {
    Path file = Samples.write(dir, "a", "one");
    assertThatThrownBy(
            () -> whole().run(all -> all, () -> Samples.write(dir, "a", "one two"), file))
        .hasMessageContaining("grew");
  }
}
