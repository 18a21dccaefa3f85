package io.github.inputformats.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.error.InputException;
import io.github.inputformats.error.MissingFileException;
import io.github.inputformats.internal.format.wholefile.WholeFileFormat;
import io.github.inputformats.internal.io.archive.Archives;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.scan.ReadOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What every file format promises. A format's test extends this and says how to make its files. */
public abstract class FormatContract {
  @TempDir protected Path dir;

  protected abstract Read read();

  /**
   * Local files are read through java.nio, all others through Hadoop, and those of a store as
   * ranges.
   */
  protected enum Backend {
    NIO,
    HADOOP,
    STORE
  }

  private Read read(Backend backend) {
    return switch (backend) {
      case NIO -> read();
      case HADOOP -> read().onHadoop();
      case STORE -> read().onStore();
    };
  }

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

  @ParameterizedTest
  @EnumSource
  void everySplitAndBlockSizeGivesTheSameRows(Backend backend) {
    assertThat(wordsOf(read(backend).sweep(Samples.write(dir, "a", file(words(7))))))
        .isEqualTo(words(7));
  }

  @ParameterizedTest
  @EnumSource
  void packedFilesKeepTheirOrder(Backend backend) {
    List<String> all = new ArrayList<>();
    for (int i = 0; i < 30; i++) {
      Samples.write(dir, "f%02d".formatted(i), file(words(1 + i % 4)));
      all.addAll(words(1 + i % 4));
    }
    assertThat(wordsOf(read(backend).run(dir))).isEqualTo(all);
  }

  @ParameterizedTest
  @EnumSource
  void everyCodecGivesTheSameRowsAndNoticesEveryCut(Backend backend) {
    assumeTrue(takesCompression(), "The format compresses its records itself");
    byte[] plain = file(words(40));
    int step = Effort.rounds(backend == Backend.NIO ? 3 : 11, 1);
    for (Samples.Packing packing : Samples.PACKINGS) {
      // Three frames, members or blocks, whose borders are none of a record.
      List<byte[]> parts =
          Stream.of(0, 1, 2)
              .map(
                  part ->
                      packing.compress(
                          Arrays.copyOfRange(
                              plain, part * plain.length / 3, (part + 1) * plain.length / 3)))
              .toList();
      byte[] packed = Samples.concat(parts.toArray(byte[][]::new));
      String name = "a" + packing.codec().extension();
      Read split = read(backend).with(ReadOptions.MAX_PARTITION_BYTES, 48);
      assertThat(wordsOf(split.run(Samples.write(dir, name, packed))))
          .as(packing.name())
          .isEqualTo(words(40));
      assertThat(
              wordsOf(
                  read(backend)
                      .with(Compression.OPTION, packing.codec())
                      .run(Samples.write(dir, "unnamed", packed))))
          .as(packing.name())
          .isEqualTo(words(40));
      int start = 0;
      for (byte[] part : parts) {
        // A cut at a border, or behind a header that announces no length, leaves a valid file.
        for (int length = 1; length < part.length; length += step) {
          if (length != packing.bareHeader()) {
            Path cut = Samples.write(dir, name, Arrays.copyOf(packed, start + length));
            assertThatThrownBy(() -> split.run(cut), "%s cut at %d", packing.name(), start + length)
                .isInstanceOf(CorruptFileException.class)
                .hasMessageContainingAll(name, packing.codec() + " data is cut or damaged");
          }
        }
        start += part.length;
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void compressedDataUnderAnotherNameIsRefusedWithARemedyThatWorks(Backend backend) {
    assumeTrue(takesCompression(), "The format compresses its records itself");
    for (Samples.Packing packing :
        Samples.PACKINGS.stream().filter(Samples.Packing::hasSignature).toList()) {
      Path file = Samples.write(dir, "a.1", packing.compress(file(words(40))));
      for (Read read :
          List.of(read(backend), read(backend).with(ReadOptions.IGNORE_CORRUPT, true))) {
        assertThat(wordsOf(read.following("Set compression=" + packing.codec(), file)))
            .as(packing.name())
            .isEqualTo(words(40));
      }
    }
    Path twice =
        Samples.write(
            dir,
            "b.gz",
            Samples.compress(Compression.GZIP, Samples.compress(Compression.ZSTD, file(words(9)))));
    assertThatThrownBy(() -> read(backend).run(twice))
        .hasMessageContainingAll("zstd data", "Unpack");
    Path zip = Samples.write(dir, "c", Samples.zip(Map.of("a", file(words(9)))));
    assertThatThrownBy(() -> read(backend).run(zip))
        .hasMessageContainingAll("zip data", "compression=none");
  }

  @ParameterizedTest
  @EnumSource
  void aDeletedFileFailsUnlessIgnored(Backend backend) {
    Path gone = dir.resolve("b");

    Stream.of("a", "b", "c").forEach(name -> Samples.write(dir, name, file(words(1))));
    assertThatThrownBy(
            () ->
                read(backend)
                    .with(ReadOptions.IGNORE_CORRUPT, true)
                    .run(all -> all, gone.toFile()::delete, dir))
        .isInstanceOf(MissingFileException.class)
        .hasMessageContaining(gone.toString());
    Samples.write(dir, "b", file(words(1)));
    Read.Result result =
        read(backend)
            .with(ReadOptions.IGNORE_MISSING, true)
            .run(all -> all, gone.toFile()::delete, dir);
    assertThat(wordsOf(result)).containsExactly("w000", "w000");
    assertThat(result.skippedFiles()).isOne();
  }

  @ParameterizedTest
  @EnumSource
  void aFileThatShrankAfterListingFails(Backend backend) {
    byte[] bytes = file(words(8));
    Path file = Samples.write(dir, "a", bytes);
    assertThatThrownBy(
            () ->
                read(backend)
                    .with(ReadOptions.IGNORE_CORRUPT, true)
                    .run(
                        all -> all,
                        () -> Samples.write(dir, "a", Arrays.copyOf(bytes, bytes.length - 4)),
                        file))
        .isExactlyInstanceOf(InputException.class)
        .hasMessageContainingAll(file.toString(), "shrank");
  }

  @ParameterizedTest
  @EnumSource
  void aFileReplacedByALongerOneIsReadWholeOrRefused(Backend backend) {
    List<String> replacement =
        mostRecords() == 1
            ? List.of("longer")
            : words(40).stream().map(word -> word.replace('w', 'x')).toList();
    for (Compression codec :
        takesCompression()
            ? List.of(Compression.NONE, Compression.GZIP, Compression.BZIP2)
            : List.of(Compression.NONE)) {
      for (int split : new int[] {7, 20, 1000}) {
        String name = "a" + codec.extension();
        Path file = Samples.write(dir, name, Samples.compress(codec, file(words(6))));
        try {
          assertThat(
                  wordsOf(
                      read(backend)
                          .with(ReadOptions.MAX_PARTITION_BYTES, split)
                          .with(ReadOptions.IGNORE_CORRUPT, true)
                          .run(
                              all -> all,
                              () ->
                                  Samples.write(
                                      dir, name, Samples.compress(codec, file(replacement))),
                              file)))
              .isEqualTo(replacement);
        } catch (InputException refusal) {
          assertThat(refusal).hasMessageContainingAll(name, "Load the path again");
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void tasksNeverMixTwoVersionsOfOneLength(Backend backend) {
    assumeTrue(mostRecords() > 1, "One task reads the whole file");
    Path file = Samples.write(dir, "a", file(words(40)));
    assertThat(file.toFile().setLastModified(5_000)).isTrue();
    Read split = read(backend).with(ReadOptions.MAX_PARTITION_BYTES, 64);
    assumeTrue(split.run(file).tasks().size() > 1, "The format does not split this file");
    byte[] other = file(words(40).stream().map(word -> word.replace('w', 'x')).toList());
    assertThatThrownBy(() -> split.run(all -> all, () -> Samples.write(dir, "a", other), file))
        .isExactlyInstanceOf(InputException.class)
        .hasMessageContainingAll(file.toString(), "was replaced");
  }

  @ParameterizedTest
  @EnumSource
  void aRecordOverTheLimitIsRefusedNotSkipped(Backend backend) {
    Path file = Samples.write(dir, "a", file(words(3)));
    assertThatThrownBy(
            () ->
                read(backend)
                    .with(ReadOptions.MAX_RECORD_BYTES, 3)
                    .with(ReadOptions.IGNORE_CORRUPT, true)
                    .run(file))
        .isExactlyInstanceOf(InputException.class)
        .hasMessageContaining("maxRecordBytes");
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "STORE") // A store keeps no .crc files.
  void hadoopsChecksumsAreVerified(Backend backend) throws IOException {
    byte[] bytes = file(words(900));
    try (OutputStream out =
        FileSystem.getLocal(Read.CONF).create(new org.apache.hadoop.fs.Path(dir + "/a"))) {
      out.write(bytes);
    }
    assertThat(wordsOf(read(backend).with(ReadOptions.MAX_PARTITION_BYTES, 700).run(dir)))
        .isEqualTo(words(900));
    bytes[bytes.length - 2] ^= 1;
    Samples.write(dir, "a", bytes);
    assertThatThrownBy(() -> read(backend).run(dir))
        .isInstanceOf(CorruptFileException.class)
        .hasMessageContainingAll(
            "damaged at offset", backend == Backend.NIO ? ".a.crc" : "Checksum error");
  }

  @ParameterizedTest
  @EnumSource
  void theEntriesOfArchivesAreFilesOfTheirOwn(Backend backend) {
    Map<String, byte[]> entries = new LinkedHashMap<>();
    entries.put("d/b", file(words(3)));
    entries.put("__MACOSX/d/._b", Samples.hex("0005"));
    entries.put(
        "../a:*" + (takesCompression() ? ".gz" : ""),
        Samples.compress(takesCompression() ? Compression.GZIP : Compression.NONE, file(words(2))));
    entries.put("d/.hidden", Samples.hex("FF"));
    entries.put("large", file(words(999)));
    List<String> expected = Stream.of(3, 2, 999).flatMap(count -> words(count).stream()).toList();
    Read read =
        read(backend).with(Archives.OPTION, "auto").with(ReadOptions.MAX_PARTITION_BYTES, 50);
    Read decompressing =
        read.format() instanceof WholeFileFormat ? read.with(Compression.OPTION, "auto") : read;
    byte[] tar = Samples.tar(entries);
    for (Path archive :
        List.of(
            Samples.write(dir, "a.zip", Samples.zip(entries)),
            Samples.write(dir, "a.tar", tar),
            Samples.write(dir, "a.tgz", Samples.compress(Compression.GZIP, tar)),
            Samples.write(dir, "a.tar.zst", Samples.compress(Compression.ZSTD, tar)))) {
      assertThat(wordsOf(decompressing.run(archive))).as("%s", archive).isEqualTo(expected);
    }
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
