package io.github.inputformats.internal.io.list;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HiddenNamesTest {
  @TempDir Path dir;

  private void write(String... names) {
    Stream.of(names).forEach(name -> Samples.write(dir, name, "x"));
  }

  private List<String> listed(String glob, Map<String, String> options) {
    FileLister lister =
        new FileLister(new Storage(Read.CONF), Options.parse(options, FileLister.OPTIONS), false);
    return lister.listWholeFiles(List.of(dir + glob)).files().stream()
        .map(SourceFile::name)
        .toList();
  }

  @Test
  void aFileThatLooksLikeTheOthersIsNotPassedOverUnasked() {
    write(
        "_DSC1.JPG",
        "DSC2.jpg",
        "_SUCCESS",
        ".DSC2.jpg.crc",
        ".writing/DSC3.JPG",
        "_temporary/DSC4.JPG");
    for (String glob : List.of("", "/*")) {
      assertThatThrownBy(() -> listed(glob, Map.of()))
          .hasMessageContainingAll("_DSC1.JPG", "ignoredPathSegmentRegex='^[.]'", "'^[._]'");
      assertThat(listed(glob, Map.of("ignoredPathSegmentRegex", "^[.]")))
          .containsExactly("DSC2.jpg", "_DSC1.JPG");
      assertThat(listed(glob, Map.of("ignoredPathSegmentRegex", "")))
          .containsExactly("DSC2.jpg", "_DSC1.JPG");
      assertThat(listed(glob, Map.of("ignoredPathSegmentRegex", "^[._]")))
          .containsExactly("DSC2.jpg");
      assertThat(listed(glob, Map.of("ignoredPathSegmentRegex", "2"))).containsExactly("_DSC1.JPG");
    }
  }

  @Test
  void aCamerasPhotoIsNotPassedOverEvenIfNoOtherFileIsLikeIt() {
    write("_upload.tmp", "_tmp1234.jpg", "_20260101_1200.jpg", "_2026-01-01.jpg", "_0001.jpg");
    assertThat(listed("", Map.of())).isEmpty();
    write("_MG_0001.CR2");
    assertThatThrownBy(() -> listed("", Map.of())).hasMessageContaining("_MG_0001.CR2");
  }

  @Test
  void otherNamesThatStartWithAnUnderscoreArePassedOver() {
    write("a.JPG", "b", "_notes.txt", "_c", "_old.JPG/d.txt", "sub/_e.JPG", "_f.jpg");
    assertThat(listed("", Map.of("recursiveFileLookup", "false", "pathGlobFilter", "*{JPG,b}")))
        .containsExactly("a.JPG", "b");
    assertThat(listed("/_*.jpg", Map.of())).containsExactly("_f.jpg");
  }

  @Test
  void aBadPatternIsRefused() {
    assertThatThrownBy(() -> listed("", Map.of("ignoredPathSegmentRegex", "[")))
        .hasMessageContaining("regular expression");
  }
}
