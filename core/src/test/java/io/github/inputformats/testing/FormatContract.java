package io.github.inputformats.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.inputformats.block.ReadOptions;
import io.github.inputformats.compress.Compression;
import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.error.InputException;
import io.github.inputformats.error.MissingFileException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every file format promises. A format's test extends this and says how to make its files. */
public abstract class FormatContract {
  @TempDir protected Path dir;

  protected abstract Read read();

  /** A file of one record for each of these four-letter words. */
  protected abstract byte[] file(List<String> words);

  /** The word that a row came from. */
  protected String word(List<Object> row) {
    return (String) row.get(row.size() - 1);
  }

  protected int mostRecords() {
    return Integer.MAX_VALUE;
  }

  /** Whether a file can be compressed as a whole. */
  protected boolean takesCompression() {
    return true;
  }

  private List<String> words(int count) {
    return IntStream.range(0, Math.min(count, mostRecords()))
        .mapToObj(i -> "w%03d".formatted(i % 1000))
        .toList();
  }

  private List<String> wordsOf(Read.Result result) {
    return result.values().stream().map(this::word).toList();
  }

  @Test
  void everySplitAndBlockSizeGivesTheSameRows() {
    assertThat(wordsOf(read().sweep(Samples.write(dir, "a", file(words(7)))))).isEqualTo(words(7));
  }

  @Test
  void packedFilesKeepTheirOrder() {
    List<String> all = new ArrayList<>();
    for (int i = 0; i < 30; i++) {
      Samples.write(dir, "f%02d".formatted(i), file(words(1 + i % 4)));
      all.addAll(words(1 + i % 4));
    }
    assertThat(wordsOf(read().run(dir))).isEqualTo(all);
  }

  @Test
  void everyCodecGivesTheSameRowsAndNoticesEveryCut() {
    assumeTrue(takesCompression(), "The format compresses its records itself");
    for (Compression codec : Samples.CODECS) {
      byte[] packed = Samples.compress(codec, file(words(40)));
      String name = "a" + codec.extension();
      assertThat(
              wordsOf(
                  read()
                      .with(ReadOptions.MAX_PARTITION_BYTES, 16)
                      .run(Samples.write(dir, name, packed))))
          .as(name)
          .isEqualTo(words(40));
      assertThat(
              wordsOf(
                  read()
                      .with(Compression.OPTION, codec)
                      .run(Samples.write(dir, "unnamed", packed))))
          .as(name)
          .isEqualTo(words(40));
      for (int length = 1; length < packed.length; length++) {
        Path cut = Samples.write(dir, name, Arrays.copyOf(packed, length));
        assertThatThrownBy(() -> read().run(cut), "%s cut at %d", codec, length)
            .isInstanceOf(CorruptFileException.class)
            .hasMessageContaining(name);
      }
    }
  }

  @Test
  void aDeletedFileFailsUnlessIgnored() {
    Path gone = dir.resolve("b");
    Stream.of("a", "b", "c").forEach(name -> Samples.write(dir, name, file(words(1))));
    assertThatThrownBy(
            () ->
                read()
                    .with(ReadOptions.IGNORE_CORRUPT, true)
                    .run(all -> all, gone.toFile()::delete, dir))
        .isInstanceOf(MissingFileException.class)
        .hasMessageContaining(gone.toString());
    Samples.write(dir, "b", file(words(1)));
    Read.Result result =
        read().with(ReadOptions.IGNORE_MISSING, true).run(all -> all, gone.toFile()::delete, dir);
    assertThat(wordsOf(result)).containsExactly("w000", "w000");
    assertThat(result.skippedFiles()).isOne();
  }

  @Test
  void aFileThatShrankAfterListingFails() {
    byte[] bytes = file(words(8));
    Path file = Samples.write(dir, "a", bytes);
    assertThatThrownBy(
            () ->
                read()
                    .run(
                        all -> all,
                        () -> Samples.write(dir, "a", Arrays.copyOf(bytes, bytes.length - 4)),
                        file))
        .isInstanceOf(CorruptFileException.class)
        .hasMessageContainingAll(file.toString(), "shrank");
  }

  @Test
  void aRecordOverTheLimitIsRefusedNotSkipped() {
    Path file = Samples.write(dir, "a", file(words(3)));
    assertThatThrownBy(
            () ->
                read()
                    .with(ReadOptions.MAX_RECORD_BYTES, 3)
                    .with(ReadOptions.IGNORE_CORRUPT, true)
                    .run(file))
        .isExactlyInstanceOf(InputException.class)
        .hasMessageContaining("maxRecordBytes");
  }

  @Test
  void hadoopsChecksumsAreVerified() throws IOException {
    byte[] bytes = file(words(900));
    try (OutputStream out =
        FileSystem.getLocal(Read.CONF).create(new org.apache.hadoop.fs.Path(dir + "/a"))) {
      out.write(bytes);
    }
    assertThat(wordsOf(read().with(ReadOptions.MAX_PARTITION_BYTES, 700).run(dir)))
        .isEqualTo(words(900));
    bytes[bytes.length - 2] ^= 1;
    Samples.write(dir, "a", bytes);
    assertThatThrownBy(() -> read().run(dir))
        .isInstanceOf(CorruptFileException.class)
        .hasMessageContaining(".a.crc");
  }

  @Test
  void aMissingPathAndAMistypedOptionAreNamed() {
    assertThatThrownBy(() -> read().run(dir.resolve("absent")))
        .hasMessageContaining("does not exist: file:" + dir.resolve("absent"));
    assertThatThrownBy(() -> Read.of(read().format(), "splitable", "true"))
        .hasMessageContaining("Did you mean splittable?");
    assertThatThrownBy(() -> Read.of(read().format(), "SPLITTABLE", "yes"))
        .hasMessageContainingAll("splittable", "true or false");
  }
}
