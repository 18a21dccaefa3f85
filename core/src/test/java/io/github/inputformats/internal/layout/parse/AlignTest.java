package io.github.inputformats.internal.layout.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AlignTest {
  private static final Map<String, String> C_TYPES =
      new TreeMap<>(
          Map.of(
              "int8",
              "int8_t",
              "uint16",
              "uint16_t",
              "int32",
              "int32_t",
              "int64",
              "int64_t",
              "float32",
              "float",
              "float64",
              "double",
              "int128",
              "__int128"));

  /** The members of a struct in both languages, and the paths of its values in stored order. */
  private record Struct(String layout, String c, List<String> values) {}

  private static Struct struct(Random random, int depth) {
    StringJoiner layout = new StringJoiner(", ");
    StringBuilder c = new StringBuilder();
    List<String> values = new ArrayList<>();
    for (int i = random.nextInt(5); i >= 0; i--) {
      String name = "m" + i;
      int length = random.nextInt(3) == 0 ? 1 + random.nextInt(3) : 0;
      String brackets = length == 0 ? "" : "[" + length + "]";
      String type = List.copyOf(C_TYPES.keySet()).get(random.nextInt(C_TYPES.size()));
      Struct inner = depth > 0 && random.nextInt(3) == 0 ? struct(random, depth - 1) : null;
      layout.add(name + " " + (inner == null ? type : "struct<" + inner.layout() + ">") + brackets);
      c.append(inner == null ? C_TYPES.get(type) : "struct {" + inner.c() + "}")
          .append(" ")
          .append(name)
          .append(brackets)
          .append(";");
      for (int element = 0; element < Math.max(1, length); element++) {
        String path = "." + name + (length == 0 ? "" : "[" + element + "]");
        (inner == null ? List.of("") : inner.values()).forEach(rest -> values.add(path + rest));
      }
    }
    return new Struct(layout.toString(), c.toString(), values);
  }

  private static Stream<Object> leaves(Object value) {
    if (value instanceof Map<?, ?> members) {
      return members.values().stream().flatMap(AlignTest::leaves);
    }
    return value instanceof List<?> elements
        ? elements.stream().flatMap(AlignTest::leaves)
        : Stream.of(value);
  }

  @ParameterizedTest
  @ValueSource(strings = {"c", "2", "4", "8"})
  @EnabledIfSystemProperty(named = "compilers", matches = "true")
  void gccPadsRandomStructsAlike(String align, @TempDir Path dir) throws Exception {
    Random random = new Random(align.hashCode());
    List<Struct> structs = Stream.generate(() -> struct(random, 2)).limit(100).toList();
    StringBuilder program =
        new StringBuilder(
            "#include <stdint.h>\n#include <stdio.h>\n"
                + (align.equals("c") ? "" : "#pragma pack(" + align + ")\n")
                + "int main(void) {\n");
    for (int i = 0; i < structs.size(); i++) {
      program.append("{ static struct {").append(structs.get(i).c()).append("} s;");
      List<String> values = structs.get(i).values();
      IntStream.range(0, values.size())
          .forEach(
              value -> program.append("s%s = %s;".formatted(values.get(value), 1 + value % 100)));
      program.append(
          "FILE *f = fopen(\"%s\", \"wb\"); fwrite(&s, sizeof s, 1, f); fclose(f); }\n"
              .formatted(i));
    }
    Samples.write(dir, "structs.c", program + "}\n");
    Samples.run(dir, "gcc", "-o", "structs", "structs.c");
    Samples.run(dir, "./structs");
    for (int i = 0; i < structs.size(); i++) {
      Object[] options = {
        "layout",
        structs.get(i).layout(),
        "align",
        align,
        "byteOrder",
        ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN ? "big" : "little"
      };
      byte[] stored = Files.readAllBytes(dir.resolve("" + i));
      assertThat(Records.layout(options).width()).as(structs.get(i).c()).isEqualTo(stored.length);
      List<Object> row = Records.raw(stored, options);
      assertThat(leaves(row).map(value -> ((Number) value).intValue()))
          .isEqualTo(
              IntStream.range(0, structs.get(i).values().size())
                  .mapToObj(value -> 1 + value % 100)
                  .toList());
      assertThat(Records.encode(row, options)).isEqualTo(stored);
    }
  }

  private static Layout aligned(String layout) {
    return Records.layout("layout", layout, "align", "c", "byteOrder", "little");
  }

  @Test
  void atWinsAndTextNeedsNoPadding() {
    assertThat(
            aligned("a text(1), b int32 at 1, c text(2), _ int16, d int64 as bytes, e bool")
                .root()
                .fields())
        .extracting(Field::offset)
        .containsExactly(0, 1, 5, 16, 24);
    assertThat(aligned("a int64, b uint8 at 0").width()).isEqualTo(8);
    assertThat(aligned("a uint8, b int32").hasGaps()).isFalse();
  }

  @Test
  void aUnionIsAStructOfMembersAtZero() {
    // struct { char tag; union { char s[10]; double d; } u; char after; }
    Layout layout = aligned("tag int8, u struct<s bytes(10) at 0, d float64 at 0>, after int8");

    assertThat(layout.root().fields()).extracting(Field::offset).containsExactly(0, 8, 24);
    assertThat(layout.width()).isEqualTo(32);
  }

  @Test
  void onlyTheLastNumbersMayVary() {
    assertThat(aligned("n uint8, v float64[n]").root().fields())
        .extracting(Field::offset)
        .containsExactly(0, 8);
    assertThatThrownBy(() -> aligned("n uint8, t text(n), v int32"))
        .hasMessageContaining("align cannot place 'v'");
    assertThatThrownBy(
            () -> Records.layout("copybookText", "01 R PIC X.", "encoding", "ascii", "align", "c"))
        .hasMessageContaining("SYNC");
    assertThatThrownBy(() -> Records.layout("layout", "a int8", "align", "3"))
        .hasMessageContaining("c, 2, 4 or 8");
  }
}
