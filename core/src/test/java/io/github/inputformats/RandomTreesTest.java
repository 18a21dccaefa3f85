package io.github.inputformats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat.NamedFraming;
import io.github.inputformats.internal.layout.encode.RecordEncoder;
import io.github.inputformats.internal.layout.print.LayoutPrinter;
import io.github.inputformats.model.DrawnTree;
import io.github.inputformats.model.TreeModel;
import io.github.inputformats.testing.Effort;
import io.github.inputformats.testing.Frames;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random trees of simple types, in files with bad parents, orphans and wrong ends, judged by the
 * model.
 */
class RandomTreesTest {
  private static final int DRAWS = Integer.getInteger("model.draws", Effort.rounds(120, 1500));
  private static final long FIRST_SEED = Long.getLong("model.seed", 0);

  /** The code of a valid type that has no field. */
  private static final String OUTSIDER = "Z";

  @TempDir Path dir;

  private final Map<String, Integer> met = new TreeMap<>();
  private final List<String> records = new ArrayList<>();
  private Random random;
  private DrawnTree tree;

  @Test
  void readsAgreeWithTheModelAndWritesGiveTheFileBack() {
    for (long seed = FIRST_SEED; seed < FIRST_SEED + DRAWS; seed++) {
      random = new Random(seed * 0x9E3779B97F4A7C15L);
      tree =
          DrawnTree.draw(
              List.of("A", "B", "C", "D", "E", "F", "G", "H", "I")
                  .subList(0, 2 + random.nextInt(8)),
              random);
      drawRecords();
      try {
        check(seed % Effort.rounds(60, 30) == 0);
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("Seed %s: %s %s%n%s".formatted(seed, layout(), records, e), e);
      }
    }
    assertThat(met).containsKeys("flat", "nested", "bad rows", "corrupt", "written");
  }

  private static boolean isStruct(String type) {
    return type.charAt(0) % 2 == 0;
  }

  private String layout() {
    return "K text(1) expect ('A', 'B', 'C', 'D', 'E', 'F', 'G', 'H', 'I', 'Z'), S number(1), "
        + tree.types().stream()
            .map(
                type ->
                    "%s %s at 2 when K = '%1$s'%s"
                        .formatted(
                            type.name(),
                            isStruct(type.name())
                                ? "struct<X number(2), Y number(1)>"
                                : "number(3)",
                            type.clauses()))
            .collect(joining(", "));
  }

  private void add(String type) {
    records.add(
        type + random.nextInt(10) + (type.equals(OUTSIDER) ? "   " : 111 + records.size() % 800));
  }

  private void walk(String type) {
    add(type);
    List<String> children = tree.childrenOf(type);
    for (int left = children.isEmpty() ? 0 : random.nextInt(4);
        left > 0 && records.size() < 60;
        left--) {
      walk(children.get(random.nextInt(children.size())));
    }
  }

  private void drawRecords() {
    records.clear();
    List<String> middle =
        tree.types().stream()
            .filter(type -> type.end().isEmpty())
            .map(DrawnTree.Type::name)
            .toList();
    List<String> tops = middle.stream().filter(type -> !tree.parents().containsKey(type)).toList();
    boolean isDamaged = random.nextBoolean();
    Stream.ofNullable(tree.at("first")).forEach(this::add);
    while (!tops.isEmpty() && records.size() < 25) {
      walk(tops.get(random.nextInt(tops.size())));
      if (random.nextInt(4) == 0) {
        add(
            isDamaged && random.nextBoolean()
                ? middle.get(random.nextInt(middle.size()))
                : OUTSIDER);
      }
    }
    Stream.ofNullable(tree.at("last")).forEach(this::add);
    for (int left = isDamaged ? 1 + random.nextInt(4) : 0; left > 0; left--) {
      damage(random.nextInt(records.size()));
    }
  }

  private void damage(int at) {
    String record = records.get(at);
    switch (random.nextInt(5)) {
      case 0 -> records.set(at, TreeModel.UNKNOWN + record.substring(1, 2) + "   ");
      case 1 -> records.set(at, record.substring(0, 3) + "x" + record.substring(4));
      case 2 -> records.add(random.nextInt(records.size() + 1), record);
      case 3 -> Collections.swap(records, at, Math.max(0, at - 1));
      default -> records.set(at, record.substring(0, 5) + "more");
    }
  }

  private TreeModel.Row alone(String record) {
    String type = record.substring(0, 1);
    Map<String, Object> values = new LinkedHashMap<>(Map.of("K", type));
    values.put("S", record.substring(1, 2));
    tree.types().forEach(each -> values.put(each.name(), null));
    if (tree.named(type) != null) {
      values.put(
          type,
          isStruct(type)
              ? new TreeMap<>(Map.of("X", record.substring(2, 4), "Y", record.substring(4, 5)))
              : record.substring(2, 5));
    }
    return new TreeModel.Row(
        type,
        values,
        type.equals(TreeModel.UNKNOWN) || record.contains("x") || record.length() > 5);
  }

  private void check(boolean atEverySplitSize) {
    if (tree.isPlain()) {
      return;
    }
    // Bytes behind a record of no known type may be anything.
    records.replaceAll(
        record ->
            tree.named(record.substring(0, 1)) == null ? record.substring(0, 2) + "   " : record);
    Read read = readOfAnyFormat();
    Path file = Samples.write(dir, "tree", framed(read));
    TreeModel model = new TreeModel(tree, records.stream().map(this::alone).toList());
    TreeChecks checks = new TreeChecks(dir, random, met);
    if (model.isCorrupt()) {
      checks.checkCorrupt(read, file);
      assertThatThrownBy(
              () ->
                  read.with(LayoutOptions.MODE, "PERMISSIVE")
                      .shared(file, random.nextInt(600), 2 + random.nextInt(7)))
          .hasMessageContaining("which is marked");
      checks.checkCorrupt(read.with(LayoutOptions.NEST, tree.canNest()), file);
      return;
    }
    checks.meet("flat");
    check(checks, read, file, model.flat(), atEverySplitSize);
    if (tree.canNest()) {
      checks.meet("nested");
      check(
          checks,
          read.with(LayoutOptions.NEST, true),
          file,
          model.nested(RandomTreesTest::isStruct),
          atEverySplitSize);
    }
    assertThat(Records.layout("layout", LayoutPrinter.print(Records.schema("layout", layout()))))
        .isEqualTo(Records.layout("layout", layout()));
  }

  private void check(
      TreeChecks checks,
      Read read,
      Path file,
      List<TreeModel.Row> expected,
      boolean atEverySplitSize) {
    checks.checkRows(read, file, expected);
    Read lenient = read.with(LayoutOptions.MODE, "PERMISSIVE");
    assertThat(
            lenient
                .inBlocksOf(1 + random.nextInt(80))
                .shared(file, random.nextInt(600), 2 + random.nextInt(7))
                .rows())
        .isEqualTo(lenient.run(file).rows());
    if (atEverySplitSize) {
      read.with(LayoutOptions.MODE, "PERMISSIVE").sweep(file);
    }
    if (expected.stream().anyMatch(TreeModel.Row::isBad)) {
      return;
    }
    checks.meet("written");
    List<String> written =
        Records.encodeFile(read, RecordEncoder.Ending.FIXED, read.runRaw(file)).stream()
            .map(record -> new String(record, UTF_8))
            .toList();
    if (read.options().get(LayoutOptions.NEST)) {
      // A write puts the children of one type together.
      assertThat(written).containsExactlyInAnyOrderElementsOf(records);
      assertThat(
              Read.of(new LinesFormat(), "layout", layout(), "nest", true)
                  .run(Samples.write(dir, "written", String.join("\n", written)))
                  .values())
          .isEqualTo(read.run(file).values());
    } else {
      assertThat(written).isEqualTo(records);
    }
  }

  private Read readOfAnyFormat() {
    return switch (random.nextInt(
        records.stream().allMatch(record -> record.length() == 5) ? 5 : 3)) {
      case 0 -> Read.of(new LinesFormat(), "layout", layout());
      case 1, 2 ->
          Read.of(
              new VariableLengthFormat(),
              "layout",
              layout(),
              "framing",
              random.nextBoolean() ? "rdw" : "bdw");
      default -> Read.of(new FixedLengthFormat(), "layout", layout());
    };
  }

  private byte[] framed(Read read) {
    List<byte[]> stored = records.stream().map(record -> record.getBytes(UTF_8)).toList();
    if (read.format() instanceof VariableLengthFormat) {
      return read.options().get(VariableLengthFormat.FRAMING) == NamedFraming.RDW
          ? Frames.rdw(stored, 3 + random.nextInt(9))
          : Frames.bdw(stored, 3 + random.nextInt(9), 3);
    }
    if (read.format() instanceof FixedLengthFormat) {
      return String.join("", records).getBytes(UTF_8);
    }
    List<String> ends = List.of("\n", "\n", "\r\n", "\n\n");
    return records.stream()
        .map(record -> record + ends.get(random.nextInt(ends.size())))
        .collect(joining("", List.of("", "\uFEFF", "\n").get(random.nextInt(3)), ""))
        .getBytes(UTF_8);
  }
}
