package io.github.inputformats.internal.io.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.format.npy.NpyFormat;
import io.github.inputformats.internal.format.wholefile.WholeFileFormat;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which entries an archive gives, and under which names. */
class EntriesTest {
  @TempDir Path dir;

  private static Map<String, byte[]> entries(String... names) {
    Map<String, byte[]> entries = new LinkedHashMap<>();
    Stream.of(names).forEach(name -> entries.put(name, name.getBytes(UTF_8)));
    return entries;
  }

  private List<Object> rows(String name, byte[] archive, Object... options) {
    return Read.of(new LinesFormat(), options).run(Samples.write(dir, name, archive)).firstColumn();
  }

  private List<String> names(String name, byte[] archive) throws IOException {
    List<String> names = new ArrayList<>();
    try (Storage storage = new Storage(Read.CONF);
        Entries entries =
            Archives.of(Options.NONE)
                .entries(storage.file("file:" + Samples.write(dir, name, archive)), storage)) {
      for (SourceFile entry = entries.next(); entry != null; entry = entries.next()) {
        names.add(entry.member().name());
      }
    }
    return names;
  }

  @Test
  void aZipThatShowsOnlyAnotherOnesDirectoryIsCorrupt() {
    byte[] inner = Samples.zip(entries("inner"));
    byte[] outer =
        Samples.through(
            out -> {
              ZipOutputStream zip = new ZipOutputStream(out);
              zip.setLevel(0);
              zip.putNextEntry(new ZipEntry("inner.zip"));
              return zip;
            },
            inner);
    byte[] first = Samples.zip(entries("first"));
    byte[] program = "#!/bin/sh\nexec unzip PK\3\4 $0\n".getBytes(UTF_8);
    int innerEnd = new String(outer, ISO_8859_1).indexOf("PK\5\6") + 22;
    Stream.of(
            Arrays.copyOf(outer, innerEnd),
            Arrays.copyOf(outer, innerEnd + 9),
            Samples.concat(first, inner),
            Samples.concat(program, first, inner),
            Samples.concat(first, Samples.zip(Map.of())),
            Samples.concat(first, Arrays.copyOf(inner, 40)))
        .forEach(
            archive ->
                assertThatThrownBy(() -> rows("a.zip", archive))
                    .isInstanceOf(CorruptFileException.class));
    assertThat(rows("a.zip", Samples.concat(first, new byte[100]))).containsExactly("first");
    assertThat(rows("a.zip", Samples.zip(Map.of()))).isEmpty();
    // As zip -A does, this makes the two offsets count from the program's start.
    ByteBuffer extracting =
        ByteBuffer.wrap(Samples.concat(program, first)).order(ByteOrder.LITTLE_ENDIAN);
    int directory = program.length + new String(first, ISO_8859_1).indexOf("PK\1\2");
    extracting.putInt(directory + 42, program.length).putInt(extracting.limit() - 6, directory);
    assertThat(rows("a.zip", extracting.array())).containsExactly("first");
  }

  @Test
  void oneNameTwiceIsRefusedEvenWhereDamageIsIgnored() {
    Map<String, byte[]> twice = entries("d/a", "b", "./d/a");
    Map.of("a.tar", Samples.tar(twice), "a.zip", Samples.zip(twice))
        .forEach(
            (name, archive) -> {
              assertThatThrownBy(() -> rows(name, archive, "ignoreCorruptFiles", true))
                  .hasMessageContainingAll("d/a", "more than once");
              assertThat(rows(name, archive, "entryGlobFilter", "b")).containsExactly("b");
            });
  }

  @Test
  void onlyDotNamesAndMarkersAreHidden() {
    Map<String, byte[]> all =
        entries(
            "_export/a",
            "__init__.py",
            "_mask",
            "_logs/a",
            "__magic__.py",
            "_metadata/a",
            "d/_metadata",
            ".env",
            "__MACOSX/._a",
            "_SUCCESS",
            "_temporary/0/a",
            "_committed_12",
            "d/.a.crc");
    Map.of("a.tar", Samples.tar(all), "a.zip", Samples.zip(all))
        .forEach(
            (name, archive) -> {
              assertThat(rows(name, archive))
                  .containsExactly(
                      "_export/a",
                      "__init__.py",
                      "_mask",
                      "_logs/a",
                      "__magic__.py",
                      "_metadata/a");
              Stream.of("_mask", ".env", "_SUCCESS")
                  .forEach(
                      named ->
                          assertThat(rows(name, archive, "entryGlobFilter", named))
                              .containsExactly(named));
            });
  }

  @Test
  void namesThatAreNotUtf8StayDistinct() throws IOException {
    for (Charset charset : List.of(Charset.forName("IBM437"), UTF_8, Charset.forName("IBM866"))) {
      List<String> names =
          charset.name().equals("IBM866") ? List.of("юг", "восток") : List.of("süd", "söd");
      ByteArrayOutputStream packed = new ByteArrayOutputStream();
      try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(packed)) {
        zip.setEncoding(charset.name());
        zip.setUseLanguageEncodingFlag(false);
        if (names.contains("юг")) {
          zip.setCreateUnicodeExtraFields(ZipArchiveOutputStream.UnicodeExtraFieldPolicy.ALWAYS);
        }
        for (String name : names) {
          zip.putArchiveEntry(new ZipArchiveEntry(name));
          zip.closeArchiveEntry();
        }
      }
      assertThat(names("a.zip", packed.toByteArray())).as(charset.name()).isEqualTo(names);
    }
    for (Charset charset : List.of(ISO_8859_1, UTF_8)) {
      assertThat(
              names("a.tar", tar(charset, new TarArchiveEntry("süd"), new TarArchiveEntry("söd"))))
          .containsExactly("süd", "söd");
    }
  }

  @Test
  void aTarsLabelIsNoFileAndALaterVolumeIsRefused() throws IOException {
    assertThat(
            names(
                "a.tar",
                tar(UTF_8, new TarArchiveEntry("label", (byte) 'V'), new TarArchiveEntry("a"))))
        .containsExactly("a");
    assertThatThrownBy(() -> names("a.tar", tar(UTF_8, new TarArchiveEntry("a", (byte) 'M'))))
        .hasMessageContaining("later volume");
  }

  private static byte[] tar(Charset charset, TarArchiveEntry... entries) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(packed, charset.name())) {
      for (TarArchiveEntry entry : entries) {
        tar.putArchiveEntry(entry);
        tar.closeArchiveEntry();
      }
    }
    return packed.toByteArray();
  }

  @Test
  void theArraysOfAnNpzAreNotMixedUnasked() {
    Map<String, byte[]> arrays =
        new TreeMap<>(
            Map.of(
                "X.npy",
                Samples.npy("'|b1'", "(2,)", false, Samples.hex("FF00")),
                "_mask.npy",
                Samples.npy("'|b1'", "(1,)", false, Samples.hex("01"))));
    Path npz = Samples.write(dir, "a.npz", Samples.zip(arrays));
    assertThatThrownBy(() -> Read.of(new NpyFormat()).run(npz))
        .hasMessageContainingAll("X.npy, _mask.npy", "entryGlobFilter=*");
    assertThat(Read.of(new NpyFormat(), "entryGlobFilter", "*").run(npz).firstColumn())
        .containsExactly(true, false, true);
    assertThatThrownBy(() -> Read.of(new NpyFormat(), "entryGlobFilter", "X").run(npz))
        .hasMessageContainingAll("a.npz", "Set entryGlobFilter=X.npy.");
    assertThat(Read.of(new NpyFormat(), "entryGlobFilter", "X.npy").run(npz).firstColumn())
        .containsExactly(true, false);
    assertThatThrownBy(() -> Read.of(new WholeFileFormat(), "entryGlobFilter", "{X,Y}").run(npz))
        .hasMessageContaining("Set entryGlobFilter={X,Y}.npy.");
    assertThat(Read.of(new WholeFileFormat(), "entryGlobFilter", "{X,Y}.npy").run(npz).rows())
        .hasSize(1);
    assertThat(Read.of(new WholeFileFormat(), "entryGlobFilter", "Y").run(npz).rows()).isEmpty();
    assertThat(Read.of(new WholeFileFormat(), "archive", "auto").run(npz).rows()).hasSize(2);
  }
}
