package io.github.inputformats.internal.io.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.format.nline.NLineFormat;
import io.github.inputformats.internal.format.npy.NpyFormat;
import io.github.inputformats.internal.format.wholefile.WholeFileFormat;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.scan.slice.FileSlice;
import io.github.inputformats.internal.scan.task.DecodedBlock;
import io.github.inputformats.internal.scan.task.Feed;
import io.github.inputformats.testing.Effort;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class ArchivesTest {
  private static final Map<String, byte[]> TWO =
      new TreeMap<>(
          Map.of(
              "a.txt",
              "one\ntwo\n".repeat(9).getBytes(UTF_8),
              "d/b.txt",
              "three\n".getBytes(UTF_8)));

  @TempDir Path dir;

  private static Read lines(Object... options) {
    return Read.of(new LinesFormat(), options);
  }

  @Test
  void everyCutIsAnErrorOrLosesNothing() {
    byte[] tar = Samples.tar(TWO);
    Map.of(
            "a.zip",
            Samples.zip(TWO),
            "a.tar",
            tar,
            "a.tar.gz",
            Samples.compress(Compression.GZIP, tar))
        .forEach(
            (name, whole) -> {
              // A tar is whole once one of its two final blocks of zeros is there.
              int needed = whole.length - (name.equals("a.tar") ? 512 : 0);
              for (int length = 0; length < needed; length += Effort.rounds(7, 1)) {
                Path cut = Samples.write(dir, name, Arrays.copyOf(whole, length));
                assertThatThrownBy(() -> lines().run(cut), "%s cut at %d", name, length)
                    .isInstanceOf(CorruptFileException.class)
                    .hasMessageContaining(name);
                assertThat(lines("ignoreCorruptFiles", true).run(cut).skippedFiles())
                    .as("%s cut at %d", name, length)
                    .isOne();
                assertThat(
                        Read.of(
                                new NLineFormat(),
                                "linesPerPartition",
                                99,
                                "ignoreCorruptFiles",
                                true)
                            .run(cut)
                            .skippedFiles())
                    .as("%s cut at %d", name, length)
                    .isOne();
              }
            });
    assertThatThrownBy(() -> lines().run(Samples.write(dir, "a.tar", Arrays.copyOf(tar, 530))))
        .hasMessageContaining("a.tar!/a.txt");
  }

  @Test
  void everyChangedByteOfAZipIsAnErrorOrChangesNoRow() {
    byte[] whole = Samples.zip(TWO);
    List<Object> rows = lines().run(Samples.write(dir, "a.zip", whole)).firstColumn();
    int refused = 0;
    for (int at = 0; at < whole.length; at++) {
      for (int bit : new int[] {1, 0x80}) {
        byte[] changed = whole.clone();
        changed[at] ^= (byte) bit;
        try {
          List<Object> read = lines().run(Samples.write(dir, "a.zip", changed)).firstColumn();
          assertThat(read).as("byte %d", at).isEqualTo(rows);
        } catch (InputException e) {
          assertThat(e).hasMessageContaining("a.zip");
          refused++;
        }
      }
    }
    assertThat(refused).isGreaterThan(whole.length / 2);
  }

  @Test
  void aDamagedEntryIsNamedOrSkippedAlone() {
    byte[] zip = Samples.zip(TWO);
    zip[new String(zip, ISO_8859_1).indexOf("PK\1\2") + 16] ^= 1;
    Path file = Samples.write(dir, "a.zip", zip);
    assertThatThrownBy(() -> lines().run(file)).hasMessageContainingAll("a.zip!/a.txt", "CRC-32");
    Read.Result rest = lines("ignoreCorruptFiles", true).run(file);
    assertThat(rest.firstColumn()).containsExactly("three");
    assertThat(rest.skippedFiles()).isOne();
  }

  @Test
  void theOptionsChooseArchivesAndEntries() {
    Path zip = Samples.write(dir, "a.zip", Samples.zip(TWO));
    Stream.of("b.*", "d/*")
        .forEach(
            glob ->
                assertThat(lines("entryGlobFilter", glob).run(zip).firstColumn())
                    .containsExactly("three"));
    assertThat(
            lines()
                .following("archive=zip", Samples.write(dir, "download", Samples.zip(TWO)))
                .rows())
        .hasSize(19);
    assertThat(
            lines()
                .following(
                    "archive=tar",
                    Samples.write(
                        dir, "backup.gz", Samples.compress(Compression.GZIP, Samples.tar(TWO))))
                .rows())
        .hasSize(19);
    assertThat(Read.of(new WholeFileFormat()).run(zip).firstColumn())
        .containsExactly(HexFormat.of().formatHex(Samples.zip(TWO)));
    assertThat(
            Read.of(new FixedLengthFormat(), "recordLength", 1, "compression", "none")
                .run(zip)
                .rows())
        .hasSize(Samples.zip(TWO).length);
    Path nested = Samples.write(dir, "b.zip", Samples.zip(Map.of("inner.zip", Samples.zip(TWO))));
    assertThatThrownBy(() -> lines().run(nested))
        .hasMessageContainingAll("b.zip!/inner.zip", "never opened");
    assertThatThrownBy(
            () ->
                lines()
                    .run(
                        Samples.write(
                            dir, "c.tar", Samples.concat(Samples.tar(TWO), Samples.tar(TWO)))))
        .hasMessageContaining("two archives");
  }

  @Test
  @Timeout(20)
  void anEntryThatExpandsPastALimitIsRefusedInThisSmallHeap() throws IOException {
    Path bomb = dir.resolve("bomb.zip");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(bomb))) {
      out.setLevel(1);
      out.putNextEntry(new ZipEntry("zeros"));
      byte[] zeros = new byte[1 << 20];
      for (int i = 0; i < 600; i++) {
        out.write(zeros);
      }
    }
    for (Read read : List.of(lines(), Read.of(new WholeFileFormat(), "archive", "zip"))) {
      assertThatThrownBy(() -> read.run(bomb))
          .hasMessageContainingAll("bomb.zip!/zeros", "maxRecordBytes");
    }
    byte[] lying = Files.readAllBytes(bomb);
    ByteBuffer.wrap(lying)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(new String(lying, ISO_8859_1).lastIndexOf("PK\1\2") + 24, 10);
    assertThatThrownBy(
            () ->
                Read.of(new WholeFileFormat(), "archive", "zip")
                    .run(Samples.write(dir, "lying.zip", lying)))
        .hasMessageContaining("expands past the 10 bytes");
  }

  /** Past 65,535 entries a zip is Zip64. A footer has each entry opened twice. */
  @Test
  @Timeout(60)
  @Tag("slow")
  void aHundredThousandEntries() throws IOException {
    Map<String, byte[]> entries = new LinkedHashMap<>();
    IntStream.range(0, 100_000).forEach(i -> entries.put("e" + i, (i + "\n").getBytes(UTF_8)));
    List<String> numbers = IntStream.range(0, 100_000).mapToObj(Integer::toString).toList();
    Read.Result zipped = lines().run(Samples.write(dir, "a.zip", Samples.zip(entries)));
    assertThat(zipped.firstColumn()).isEqualTo(numbers);
    assertThat(zipped.tasks()).hasSizeGreaterThan(10);
    // The plain tar is 100 MB, so it is never held in this small heap.
    Path tgz = dir.resolve("a.tgz");
    Samples.tar(entries, new GZIPOutputStream(Files.newOutputStream(tgz)));
    assertThat(lines().run(tgz).firstColumn()).isEqualTo(numbers);
  }

  @Test
  void aTarIsReadAFewTimesHoweverOftenItsEntriesAreOpened() {
    Map<String, byte[]> entries = new LinkedHashMap<>();
    IntStream.range(0, 40).forEach(i -> entries.put("e" + i, new byte[100_001]));
    Path tar = Samples.write(dir, "a.tar", Samples.tar(entries));
    Read read = Read.of(new FixedLengthFormat(), "recordLength", 1000, "footer", "f uint8");
    long bytes = 0;
    try (Storage storage = new Storage(Read.CONF);
        Feed<DecodedBlock> blocks =
            read.spec(List.of(), all -> all)
                .open(List.of(FileSlice.whole(storage.file("file:" + tar))), Read.CONF)) {
      for (DecodedBlock block = blocks.next(); block != null; block = blocks.next()) {
        bytes += block.progress().bytesRead();
      }
    }
    assertThat(bytes).isBetween(tar.toFile().length(), 2 * tar.toFile().length());
  }

  @Test
  @EnabledIfSystemProperty(named = "python", matches = ".+")
  void whatZipTarPythonAndNumpyWrite() throws Exception {
    Samples.write(dir, "in/a.txt", "one\n".repeat(99));
    Samples.write(dir, "in/" + "long".repeat(40) + "/é.txt", "two\n");
    Samples.run(
        dir,
        "bash",
        "-ec",
        """
        zip -qr ok-deflate.zip in; zip -qr0 ok-stored.zip in; zip -qr -Z bzip2 ok-bzip2.zip in; zip -qr -fz ok-64.zip in
        zip -qr - in | cat > ok-piped.zip; zip -qr -P secret locked.zip in
        tar cf ok-gnu.tar in; tar czf ok-pax.tgz --format=pax -C in .; tar cjf ok.tar.bz2 in
        truncate -s 1M holes; echo x >> holes; tar cSf sparse.tar holes; tar cSf sparse-pax.tar --format=pax holes
        $0 -c "
        import numpy, shutil, zipfile
        shutil.make_archive('ok-python', 'zip', 'in'); shutil.make_archive('ok-python', 'gztar', 'in')
        with zipfile.ZipFile('lzma.zip', 'w', zipfile.ZIP_LZMA) as z: z.write('in/a.txt')
        grid = numpy.asfortranarray(numpy.arange(6).reshape(3, 2))
        numpy.savez('plain.npz', x=grid, y=numpy.ones(2)); numpy.savez_compressed('packed.npz', x=grid, y=numpy.ones(2))"
        ln -s a.txt in/link; tar cf link.tar in; zip -qry link.zip in
        """,
        System.getProperty("python"));
    try (Stream<Path> files = Files.list(dir)) {
      assertThat(files.filter(file -> file.getFileName().toString().startsWith("ok")))
          .hasSize(10)
          .allSatisfy(
              file ->
                  assertThat(lines().run(file).firstColumn())
                      .hasSize(100)
                      .containsOnly("one", "two"));
    }
    for (String name : List.of("sparse.tar", "sparse-pax.tar")) {
      assertThat(lines("encoding", "latin1").run(dir.resolve(name)).firstColumn())
          .containsExactly("\0".repeat(1 << 20) + "x");
    }
    Map.of(
            "locked.zip",
            "is encrypted",
            "lzma.zip",
            "a.txt is compressed by method 14 (LZMA)",
            "link.tar",
            "in/link is a link",
            "link.zip",
            "in/link is a link")
        .forEach(
            (name, cause) ->
                assertThatThrownBy(() -> lines("ignoreCorruptFiles", true).run(dir.resolve(name)))
                    .hasMessageContainingAll(name + "!/in/", cause));
    for (String name : List.of("plain.npz", "packed.npz")) {
      assertThat(
              Read.of(new NpyFormat(), "entryGlobFilter", "x.npy")
                  .run(dir.resolve(name))
                  .firstColumn())
          .containsExactly(List.of(0L, 1L), List.of(2L, 3L), List.of(4L, 5L));
      assertThatThrownBy(() -> Read.of(new NpyFormat()).run(dir.resolve(name)))
          .hasMessageContainingAll("y.npy", "entryGlobFilter");
    }
  }
}
