package io.github.inputformats.internal.layout.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.format.nline.NLineFormat;
import io.github.inputformats.internal.format.sequencefile.SequenceFileFormat;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.testing.Frames;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Writable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files of several record types: conditions, carried values, and writing them back. */
class RecordTypesTest {
  private static final String LAYOUT =
      "kind text(1), all struct<batch struct<id number(3)> when kind = 'B' carry, entry number(3) at 0 when kind = 'E' carry>, note text(3) at 1 when kind = 'N' carry, amount number(3) at 1 when kind = 'A'";

  private final Random random = new Random(16);

  @TempDir Path dir;

  private static List<Object> decode(String record, String layout) {
    return Records.decode(record.getBytes(UTF_8), "layout", layout);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "k = 'a' and n in (1, -2) | a-2x | true",
        "k = 'a' and n in (1, -2) | a03x | false",
        "k != 'a' | b00x | true",
        "k != 'a' | a00x | false",
        "n != 1 | \"a  x\" | false",
        "k = 'b' and n = 1 | a??x | false",
        "s.t.c = 'x' | a00x | true",
        "s.t.c != 'y' | b00x | false",
        "s.t.d = 'x' | a00x | true",
        "s.t.d = 'y' | a00y | false"
      })
  void conditions(String condition, String record, boolean holds) {
    String layout =
        "k text(1) skip, n number(2) skip, s struct<t struct<c text(1), d text(1) at 0 when c = 'x'>> when k = 'a' skip, v text(1) at 3 when "
            + condition;
    assertThat(decode(record, layout).get(0)).isEqualTo(holds ? record.substring(3) : null);
  }

  /** The rows as a plain loop gives them. */
  private static List<String> expected(List<String> records) {
    Object[] carried = new Object[3];
    return records.stream()
        .map(
            record -> {
              int level = "BEN".indexOf(record.charAt(0));
              long number = Long.parseLong(record.substring(1));
              if (level >= 0) {
                Arrays.fill(carried, level, 3, null);
                carried[level] =
                    List.of(Map.of("id", number), number, record.substring(1)).get(level);
              }
              return "[%s, {batch=%s, entry=%s}, %s, %s]"
                  .formatted(
                      record.charAt(0),
                      carried[0],
                      carried[1],
                      carried[2],
                      level < 0 ? number : null);
            })
        .toList();
  }

  private List<String> records(int count) {
    return Stream.generate(
            () -> "BEENNAAAA".charAt(random.nextInt(9)) + "" + random.nextInt(100, 1000))
        .limit(count)
        .toList();
  }

  private Map<Read, byte[]> files(List<String> records) {
    List<byte[]> bytes = records.stream().map(record -> record.getBytes(UTF_8)).toList();
    return Map.of(
        Read.of(new FixedLengthFormat(), "layout", LAYOUT),
            String.join("", records).getBytes(UTF_8),
        Read.of(new LinesFormat(), "layout", LAYOUT),
            String.join("\r\n\r\n", records).getBytes(UTF_8),
        Read.of(new VariableLengthFormat(), "layout", LAYOUT, "framing", "rdw"),
            Frames.rdw(bytes, 3),
        Read.of(new SequenceFileFormat(), "layout", LAYOUT),
            Samples.sequenceFile(
                Compression.NONE,
                CompressionType.NONE,
                2,
                bytes.stream().<Writable>map(any -> NullWritable.get()).toList(),
                bytes.stream().<Writable>map(BytesWritable::new).toList()));
  }

  @Test
  void threeLevelsAreCarriedAlikeAtEverySplitSizeAndNeverIntoAnotherFile() {
    List<String> records = records(60);
    files(records)
        .forEach(
            (read, bytes) -> {
              Samples.write(dir, "a", bytes);
              Samples.write(dir, "b", bytes);
              int mostTasks = 0;
              for (int split : new int[] {1, 7, 13, 40, 111, 100_000}) {
                Read.Result result =
                    read.with(ReadOptions.MAX_PARTITION_BYTES, split)
                        .inBlocksOf(1 + random.nextInt(50), 1 + random.nextInt(9))
                        .run(dir);
                assertThat(
                        result.values().stream()
                            .map(row -> row.subList(row.size() - 4, row.size()).toString()))
                    .as("%s, %d", read.format(), split)
                    .containsExactlyElementsOf(
                        Stream.concat(expected(records).stream(), expected(records).stream())
                            .toList());
                mostTasks =
                    Math.max(
                        mostTasks,
                        (int) result.tasks().stream().filter(rows -> !rows.isEmpty()).count());
              }
              assertThat(mostTasks).isGreaterThan(4);
            });
  }

  @Test
  void theChildrenOfABadParentAreBadToo() {
    Path file = Samples.write(dir, "a", "B001A002B0?3A004B005A006");
    Read read = Read.of(new FixedLengthFormat(), "layout", LAYOUT).inBlocksOf(4);
    assertThatThrownBy(() -> read.run(file)).hasMessageContaining("all.batch.id at offset 9");
    assertThat(
            read.with(LayoutOptions.MODE, "DROPMALFORMED")
                .run(all -> all.without("all").without("kind").without("note"), () -> {}, file)
                .firstColumn())
        .containsExactly(null, 2L, null, 6L);
    assertThatThrownBy(() -> Read.of(new NLineFormat(), "layout", LAYOUT).run(file))
        .hasMessageContaining("Use format lines");
  }

  private String writtenBack(String file, int skippedRows, Object... options) {
    List<List<Object>> rows =
        Read.of(new FixedLengthFormat(), options).run(Samples.write(dir, "a", file)).values();
    return new String(Records.encodeAll(rows.subList(skippedRows, rows.size()), options), UTF_8);
  }

  @Test
  void carriedValuesAreWrittenOnceAndOnlyBehindTheirParents() {
    String file = String.join("", records(200));
    assertThat(writtenBack(file, 0, "layout", LAYOUT)).isEqualTo(file);
    assertThatThrownBy(() -> writtenBack("B001A002", 1, "layout", LAYOUT))
        .hasMessageContainingAll("all.batch", "behind its parent");
    assertThat(
            writtenBack(
                "H01DxyDz H02Dw ",
                0,
                "copybookText",
                "01 HEAD. 05 K PIC X. 05 N PIC 99. 01 BODY. 05 K PIC X. 05 T PIC XX.",
                "encoding",
                "US-ASCII",
                "clauses",
                "HEAD when K = 'H' carry, BODY when K = 'D'"))
        .isEqualTo("H01DxyDz H02Dw ");
  }

  @Test
  void textThatIsPutBackLeavesOtherTextRightAligned() {
    assertThat(writtenBack("  7  z", 0, "layout", "raw text(3), n number(1) at 2, r text(3) right"))
        .isEqualTo("  7  z");
  }

  @Test
  void trimmedTextGoesBackOverTheFieldsThatItCovers() {
    String file = "a  x 007 b    y   ";
    assertThat(
            writtenBack(
                file,
                0,
                "layout",
                "k text(1), raw text(8), a struct<t text(4), n number(3)> at 1 when k = 'a', b struct<p text(4), q text(4)> at 1 when k = 'b'"))
        .isEqualTo(file);
  }
}
