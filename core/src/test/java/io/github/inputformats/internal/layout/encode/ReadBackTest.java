package io.github.inputformats.internal.layout.encode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.ArrayOf;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.Times;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.encode.value.Values;
import io.github.inputformats.testing.Effort;
import io.github.inputformats.testing.Records;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a writer does not parse back what it wrote, it still refuses the same values. */
class ReadBackTest {
  private final Random random = new Random(33);

  /**
   * Rows that are often wrong: nulls anywhere, and counts and kinds that need not agree with the
   * rest.
   */
  private Object any(ColumnType type) {
    if (random.nextInt(4) == 0) {
      return null;
    }
    if (type instanceof StructOf struct) {
      return struct.members().stream().map(member -> any(member.type())).toList();
    }
    if (type instanceof ArrayOf array) {
      return Stream.generate(() -> any(array.element())).limit(random.nextInt(3)).toList();
    }
    return type == ColumnType.Scalar.STRING
        ? List.of("", "A", "B").get(random.nextInt(3))
        : (Object) (long) random.nextInt(3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "k text(1), a struct<n number(2), t text(1)> when k = 'A', b struct<p packed(2)> at 1 when k = 'B'",
        "k text(1), a number(2) null 0 when k = 'A', b number(3) at 1 when k != 'A', z number(1)",
        "k uint8 null 0, a packed(1) when k = 1, b struct<x number(1) null 2> at 1 when k = 2",
        "n number(1), v struct<x number(1), y text(1)>[n], z number(1)",
        "n uint8 null 2, v number(1)[2] limit n, m number(1), t text(m)",
        "n number(1), v struct<m number(1), w number(1)[m], o text(1) when m = 1>[n]",
        "k number(1), n number(1) when k = 1, t text(n) when k != 0, _ text(1), z number(1)",
        "k text(1), n number(1), s struct<v number(1)[n]> when k = 'A', z text(1) when n = 0",
        "a number(2), b number(1) at 1, c text(1) when b = 1"
      })
  void conditionsAndCountsAreJudgedAsTheDecodersJudgeThem(String layout) {
    RecordSchema schema = Records.schema("layout", layout);
    StructOf columns = schema.layout().root().columnType();
    for (RecordEncoder.Ending ending : RecordEncoder.Ending.values()) {
      BothWays encoder = new BothWays(() -> new RecordEncoder(schema, ending, 40, columns));
      int[] outcomes = new int[2];
      for (int i = 0; i < Effort.rounds(400, 1500); i++) {
        try {
          encoder.encode(columns.members().stream().map(member -> any(member.type())).toList());
          outcomes[0]++;
        } catch (InputException refused) {
          outcomes[1]++;
        }
      }
      assertThat(outcomes).as("rows written and refused").doesNotContain(0);
    }
  }

  /** Past a few alternatives, the writer looks their conditions up by the bytes that they test. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void amongManyAlternativesARowIsWrittenOnlyWithTheOneOfItsType(boolean inArray) {
    int types = 20;
    String fields =
        IntStream.range(0, types)
            .mapToObj(type -> "t%d number(2) at 2 when k = %<d".formatted(type))
            .collect(Collectors.joining(", ", "k number(2), ", ""));
    RecordSchema schema =
        Records.schema("layout", inArray ? "v struct<" + fields + ">[2]" : fields);
    for (RecordEncoder.Ending ending : RecordEncoder.Ending.values()) {
      RecordEncoder encoder =
          new RecordEncoder(schema, ending, inArray ? 8 : 4, schema.layout().root().columnType());
      for (int i = 0; i < 300; i++) {
        int type = random.nextInt(types);
        int filled = random.nextBoolean() ? type : random.nextInt(types);
        List<Object> last = alternative(types, type, filled);
        Values row =
            Values.of(inArray ? List.of(List.of(alternative(types, filled, filled), last)) : last);
        if (filled == type) {
          assertThat(new String(encoder.encode(row), UTF_8))
              .isEqualTo("%02d77".formatted(type).repeat(inArray ? 2 : 1));
        } else {
          assertThatThrownBy(() -> encoder.encode(row))
              .hasMessageContaining("t" + filled)
              .hasMessageContaining("its when does not hold");
        }
      }
    }
  }

  private static List<Object> alternative(int types, long type, int filled) {
    Object[] values = new Object[1 + types];
    values[0] = type;
    values[1 + filled] = 77L;
    return Arrays.asList(values);
  }

  @ParameterizedTest
  @ValueSource(strings = {"int32 big", "number(3)"})
  void aMissingColumnIsNamedAlsoWhereItsConditionTestsBits(String type) {
    RecordSchema schema = Records.schema("layout", "k uint8 bits 0-3, x " + type + " when k = 1");
    StructOf onlyK = new StructOf(schema.layout().root().columnType().members().subList(0, 1));
    BothWays encoder =
        new BothWays(() -> new RecordEncoder(schema, RecordEncoder.Ending.values()[0], 40, onlyK));
    assertThatThrownBy(() -> encoder.encode(List.of(1L)))
        .hasMessageContaining("the when of field x holds, since there is no such column");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "yyyy",
        "yyyyMM",
        "yyyyDDD",
        "yyMMddHH",
        "yyyy-MM-dd HH:mm",
        "yyyyMMddHHmmss",
        "yyyy-MM-dd-HH.mm.ss.SSS",
        "yyyy-MM-dd-HH.mm.ss.SSSSSSSSS",
        "d MMM yyyy h:m:s a",
        "MMMM dd yyyy"
      })
  void aTimeIsPrintedAsJavaPrintsItUnlessThatLosesSomething(String pattern) {
    Object[] options = {
      "layout",
      "t text(30) as timestamp '" + pattern + "'" + (pattern.contains("yyyy") ? "" : " from 1950")
    };
    DateTimeFormatter judge = DateTimeFormatter.ofPattern(pattern, Locale.US);
    List<ChronoUnit> units =
        List.of(
            ChronoUnit.MICROS,
            ChronoUnit.MILLIS,
            ChronoUnit.SECONDS,
            ChronoUnit.MINUTES,
            ChronoUnit.HOURS,
            ChronoUnit.DAYS);
    for (int i = 0; i < 300; i++) {
      LocalDateTime any =
          LocalDate.of(random.nextInt(1900, 2100), 1, 1)
              .plusDays(random.nextInt(3) * random.nextLong(180))
              .atStartOfDay()
              .plus(random.nextLong(Times.MICROS_PER_DAY), ChronoUnit.MICROS);
      LocalDateTime time = any.truncatedTo(units.get(random.nextInt(units.size())));
      byte[] printed = "%-30s".formatted(judge.format(time)).getBytes(UTF_8);
      if (Records.raw(printed, options).equals(List.of(time))) {
        assertThat(Records.encode(List.of(time), options)).isEqualTo(printed);
      } else {
        assertThatThrownBy(() -> Records.encode(List.of(time), options))
            .hasMessageContaining("would read back as");
      }
    }
  }
}
