package io.github.inputformats.internal.column.charset;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.testing.Samples;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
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

  @Test
  void theCheckOfUtf8FindsWhatTheJdkFinds() {
    Random random = new Random(2);
    byte[] edges =
        Samples.hex("41 7F 80 8F 90 9F A0 BF C0 C1 C2 DF E0 E1 EC ED EE EF F0 F1 F4 F5 F8 FF");
    for (int round = 0; round < 300_000; round++) {
      byte[] bytes = new byte[1 + random.nextInt(12)];
      for (int at = 0; at < bytes.length; at++) {
        int choices = at % 4 == 0 ? edges.length : 8;
        bytes[at] = edges[random.nextInt(4) == 0 ? 0 : random.nextInt(choices)];
      }
      int end = 1 + random.nextInt(bytes.length);
      ByteBuffer in = ByteBuffer.wrap(bytes, 0, end);
      UTF_8.newDecoder().decode(in, CharBuffer.allocate(end), true);
      assertThat(Utf8.firstInvalid(bytes, 0, end)).isEqualTo(in.position());
    }
  }
}
