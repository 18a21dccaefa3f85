package io.github.inputformats.internal.layout.decode.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.Times;
import io.github.inputformats.internal.layout.decode.locate.FieldReader;
import io.github.inputformats.internal.layout.field.Display;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.TimeForm;
import io.github.inputformats.internal.layout.field.Timed;
import io.github.inputformats.testing.Records;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each quick way to decode a value, against the whole grammar that it stands in for. */
class QuickPathsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "yyyyMMdd",
        "dd.MM.yyyy",
        "yyyy-MM-dd HH",
        "yyyy-MM-ddTHH:mm:ss.SSS",
        "yyyy年MM月ddHHmmssSSSSSSSSS"
      })
  void fixedTimesGiveWhatTheParserGives(String text) {
    boolean isDate = !text.contains("H");
    Timed type =
        (Timed)
            Records.layout(
                    "layout",
                    "v text(40) as " + (isDate ? "date" : "timestamp") + " '" + text + "'")
                .root()
                .fields()
                .get(0)
                .type();
    TimeForm.Written pattern = (TimeForm.Written) type.form();
    FixedTimes fixed = FixedTimes.of(pattern, isDate).orElseThrow();
    TimeParser parser = new TimeParser(pattern, isDate);
    DateTimeFormatter printer = DateTimeFormatter.ofPattern(text.replace("T", "'T'"), Locale.ROOT);
    Random random = new Random(1);
    for (int round = 0; round < 30_000; round++) {
      LocalDateTime time =
          LocalDate.ofEpochDay(random.nextLong(Times.FIRST_DAY, Times.END_DAY))
              .atStartOfDay()
              .plusNanos(random.nextLong(86_400_000_000_000L));
      byte[] bytes = printer.format(time).getBytes(UTF_8);
      assertThat(fixed.parse(bytes, 0, bytes.length))
          .isEqualTo(parser.parse(bytes, 0, bytes.length))
          .isNotEqualTo(TimeParser.INVALID);
      bytes[random.nextInt(bytes.length)] =
          (byte) (random.nextInt(4) == 0 ? random.nextInt() : '0' + random.nextInt(10));
      assertThat(fixed.parse(bytes, 0, bytes.length))
          .isIn(TimeParser.INVALID, parser.parse(bytes, 0, bytes.length));
    }
  }

  @Test
  void everyMonthStartsWhereTheJdkSays() {
    for (int year = -500; year <= 10_000; year++) {
      for (int month = 1; month <= 13; month++) {
        assertThat(Times.firstDay(year, month))
            .isEqualTo(LocalDate.of(year, 1, 1).plusMonths(month - 1L).toEpochDay());
      }
    }
  }

  /** Blanks and signs, then digits with perhaps a point, and now and then any character. */
  private static String number(Random random, int width, int places) {
    char[] text =
        random
            .ints(width, '0', '9' + 1)
            .mapToObj(Character::toString)
            .collect(joining())
            .toCharArray();
    int blanks = random.nextInt(width + 1) * random.nextInt(2);
    Arrays.fill(text, 0, blanks, ' ');
    if (blanks > 0 && random.nextBoolean()) {
      text[blanks - 1] = '-';
    }
    if (random.nextInt(3) > 0 && places > 0) {
      text[width - 1 - places] = '.';
    }
    if (random.nextInt(3) == 0) {
      text[random.nextBoolean() ? width - 1 : random.nextInt(width)] =
          " -+.J{A/:".charAt(random.nextInt(9));
    }
    return new String(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"US-ASCII", "cp037"})
  void alignedNumbersGiveWhatTheParserGives(String encoding) {
    Random random = new Random(1);
    Charset charset = Charset.forName(encoding);
    for (int round = 0; round < 400; round++) {
      int width = 1 + random.nextInt(18);
      int places = random.nextInt(width) * random.nextInt(2);
      String layout =
          "v %s(%s,%s) %s"
              .formatted(
                  random.nextBoolean() ? "number" : "zoned",
                  width,
                  places,
                  List.of("", "scale 1", "implied 2", "scale -2").get(random.nextInt(4)));
      Display type = (Display) Records.layout("layout", layout).root().fields().get(0).type();
      FieldReader reader =
          new FieldReader(
              Field.of("v", type),
              Records.schema("layout", layout, "encoding", encoding).reading());
      DisplayParser parser =
          new DisplayParser(
              type, Overpunch.table(charset), new Unscaled(type.digits(), type.scale()), false);
      Column expected = new Column(type.columnType());
      for (int value = 0; value < 200; value++) {
        String text = number(random, width, places);
        expected.reset(1);
        String problem = parser.parse(text.getBytes(charset), 0, width, expected, 0);
        assertThat(reader.read((text + "    5").getBytes(charset), 0).value(0))
            .as("'%s' as %s", text, layout)
            .isEqualTo(problem == null ? expected.value(0) : null);
        assertThat(reader.problem()).isEqualTo(problem);
      }
    }
  }

  @Test
  void aQuotedLetterIsNoDigit() {
    assertThatThrownBy(
            () ->
                Records.decode(
                    "20240115012".getBytes(UTF_8),
                    "layout",
                    "v text(11) as timestamp 'yyyyMMdd''C''HH'"))
        .hasMessageContaining("are not a timestamp");
  }
}
