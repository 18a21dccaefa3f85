package io.github.inputformats.internal.column.charset;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class InPlaceConverterTest {
  private static final byte[] BYTES = {
    'a', 'b', 'c', '~', ' ', ' ', ' ', '\t', 0, (byte) 0xC3, (byte) 0xA9
  };

  @ParameterizedTest
  @EnumSource
  void valuesOfAnyLengthAreCheckedAndTrimmedAsTheJdkWould(Trim trim) {
    Random random = new Random(3);
    Utf8Converter converter = new InPlaceConverter(UTF_8, trim);
    for (int round = 0; round < 3000; round++) {
      byte[] raw = new byte[40];
      int kinds = random.nextBoolean() ? BYTES.length : BYTES.length - 2;
      for (int at = 0; at < raw.length; at++) {
        raw[at] = BYTES[random.nextInt(kinds)];
      }
      Column column = new Column(ColumnType.Scalar.STRING);
      column.reset(3);
      List<String> texts = new ArrayList<>();
      for (int slot = 0; slot < 3; slot++) {
        int length = random.nextInt(12);
        column.starts[slot] = random.nextInt(raw.length - length + 1);
        column.ends[slot] = column.starts[slot] + length;
        texts.add(new String(raw, column.starts[slot], length, UTF_8));
      }

      converter.convert(raw, column, 3, (slot, position) -> column.setNull(slot));

      for (int slot = 0; slot < 3; slot++) {
        String text = texts.get(slot);
        assertThat(column.value(slot))
            .isEqualTo(text.contains("\uFFFD") ? null : trimmed(text, trim));
      }
    }
  }

  private static String trimmed(String text, Trim trim) {
    return switch (trim) {
      case BOTH -> text.trim();
      case RIGHT -> ("|" + text).trim().substring(1);
      case NONE -> text;
    };
  }
}
