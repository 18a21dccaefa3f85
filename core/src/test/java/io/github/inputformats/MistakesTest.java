package io.github.inputformats;

import static io.github.inputformats.testing.Obedient.with;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.layout.encode.RecordEncoder;
import io.github.inputformats.model.Draw;
import io.github.inputformats.model.Generator;
import io.github.inputformats.model.Meaning;
import io.github.inputformats.testing.Effort;
import io.github.inputformats.testing.Frames;
import io.github.inputformats.testing.Obedient;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * One ordinary mistake in right options. Following the errors gives the right rows or no rows, and
 * never others.
 */
class MistakesTest {
  private static final int DRAWS = Integer.getInteger("model.draws", Effort.rounds(30, 500));
  private static final long FIRST_SEED = Long.getLong("model.seed", 0);
  private static final List<String> WORDS =
      List.of("Oslo", "Bergen", "Nuuk", "Las Palmas", "Ely", "Kirkwall");
  private static final Map<String, Function<List<byte[]>, byte[]>> FRAMINGS =
      new TreeMap<>(
          Map.of(
              "none", records -> Samples.concat(records.toArray(byte[][]::new)),
              "rdw", records -> Frames.rdw(records, 9999),
              "bdw", records -> Frames.bdw(records, 9999, 5),
              "varint", Frames::varint,
              "prefix", Frames::shortPrefix));

  @TempDir Path dir;
  private final Map<String, Integer> met = new TreeMap<>();
  private final List<String> failures = new ArrayList<>();
  private Random random;

  /** A field, and its value in a record of this number. */
  private record Part(String type, IntFunction<Object> value) {}

  private Part part() {
    int most = 1 << (3 + random.nextInt(12));
    List<Part> parts =
        List.of(
            new Part("int32", row -> row),
            new Part("int64", row -> 1_767_225_600L + 60L * row),
            new Part("int16", row -> random.nextInt(most)),
            new Part("uint8", row -> random.nextInt(5)),
            new Part("float32", row -> (float) (most + random.nextGaussian())),
            new Part("float64", row -> most * random.nextDouble()),
            new Part(
                "int32 as date 'yyyyMMdd'",
                row -> LocalDate.of(2027, 1, 1).plusDays(random.nextInt(300))),
            new Part("packed(4)", row -> random.nextInt(most)),
            new Part("zoned(6)", row -> random.nextInt(most)),
            new Part("text(10)", row -> pick(WORDS)),
            new Part("text(13)", row -> pick(WORDS)));
    return pick(parts);
  }

  private <T> T pick(Collection<T> among) {
    return List.copyOf(among).get(random.nextInt(among.size()));
  }

  private void judge(
      long seed,
      String framing,
      Map<String, String> right,
      List<byte[]> records,
      Map<String, Map<String, String>> mistakes) {
    Path file = Samples.write(dir, "a", FRAMINGS.get(framing).apply(records));
    Map<String, Obedient> readers = new TreeMap<>();
    mistakes.forEach((kind, options) -> readers.put(kind, Obedient.framedBy(framing, options)));
    readers.put("framing", Obedient.framedBy(pick(FRAMINGS.keySet()), right));
    readers.forEach(
        (kind, mistaken) -> {
          try {
            met.merge(
                kind + ": " + Obedient.judge(Obedient.framedBy(framing, right), mistaken, file),
                1,
                Integer::sum);
          } catch (AssertionError e) {
            failures.add(
                "Seed %s, %s, %s: %s"
                    .formatted(seed, framing, kind, e.getMessage().replaceAll("\\s+", " ")));
          }
        });
  }

  private static String layout(List<String> fields) {
    return String.join(", ", fields);
  }

  @Test
  void inRecordsOfEverydayFields() {
    for (long seed = FIRST_SEED; seed < FIRST_SEED + DRAWS; seed++) {
      random = new Random(seed * 0x9E3779B97F4A7C15L);
      List<Part> parts = Stream.generate(this::part).limit(3 + random.nextInt(6)).toList();
      List<String> fields =
          IntStream.range(0, parts.size())
              .mapToObj(i -> "f" + i + " " + parts.get(i).type())
              .toList();
      boolean isBig = random.nextBoolean();
      boolean isEbcdic = random.nextBoolean();
      boolean isPadded = random.nextInt(3) == 0;
      Map<String, String> right =
          with(
              Map.of(
                  "layout",
                  layout(fields),
                  "byteOrder",
                  isBig ? "big" : "little",
                  "encoding",
                  isEbcdic ? "cp037" : "UTF-8"),
              "align",
              isPadded ? "c" : "");
      List<List<Object>> rows =
          IntStream.range(0, 3 + random.nextInt(random.nextBoolean() ? 10 : 400))
              .mapToObj(row -> parts.stream().map(part -> part.value().apply(row)).toList())
              .toList();
      int at = random.nextInt(fields.size());
      List<String> lacking = new ArrayList<>(fields);
      lacking.remove(at);
      List<String> wider = new ArrayList<>(fields);
      wider.add(at, "_ bytes(" + (1 + random.nextInt(4)) + ")");
      judge(
          seed,
          random.nextBoolean() ? "none" : pick(FRAMINGS.keySet()),
          right,
          Records.encodeFile(
              Read.of(new FixedLengthFormat()).with(right), RecordEncoder.Ending.FIXED, rows),
          Map.of(
              "missing", with(right, "layout", layout(lacking)),
              "wide", with(right, "layout", layout(wider)),
              "byteOrder", with(right, "byteOrder", isBig ? "little" : "big"),
              "align", with(right, "align", isPadded ? "" : "c"),
              "encoding", with(right, "encoding", isEbcdic ? "UTF-8" : "cp037")));
    }
    assertThat(failures).isEmpty();
    assertThat(met.keySet()).noneMatch(outcome -> outcome.endsWith("taken for damage"));
    assertThat(met)
        .containsKeys(
            "missing: no remedy",
            "wide: no remedy",
            "byteOrder: mended",
            "align: mended",
            "encoding: mended",
            "framing: mended");
  }

  @Test
  void inDrawnLayoutsAndCopybooks() {
    for (long seed = FIRST_SEED; seed < FIRST_SEED + DRAWS; seed++) {
      Draw draw = Generator.draw(seed);
      random = draw.random();
      List<byte[]> records =
          Stream.generate(draw::record)
              .limit(60)
              .filter(
                  record ->
                      draw.meaning(record, Draw.Framing.OWN_LENGTH).verdict()
                          == Meaning.Verdict.GOOD)
              .toList();
      Map<String, String> right = draw.options();
      if (records.size() > 2) {
        judge(
            seed,
            pick(List.of("rdw", "bdw", "varint", "prefix")),
            right,
            records,
            Map.of(
                "missing", draw.mistaken(true).options(),
                "wide", draw.mistaken(false).options(),
                "occurs",
                    with(
                        right,
                        "occurs",
                        draw.isCopybook() && !draw.occurs().equals("fixed") ? "fixed" : ""),
                "encoding",
                    with(right, "encoding", draw.encoding().equals("cp037") ? "UTF-8" : "cp037")));
      }
    }
    assertThat(failures).isEmpty();
    assertThat(
            met.getOrDefault("missing: taken for damage", 0)
                + met.getOrDefault("wide: taken for damage", 0))
        .isLessThanOrEqualTo(DRAWS / 200);
    assertThat(met).containsKeys("missing: no remedy", "encoding: mended", "framing: mended");
  }
}
