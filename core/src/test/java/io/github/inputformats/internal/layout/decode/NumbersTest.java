package io.github.inputformats.internal.layout.decode;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every number decoder, judged by BigInteger and BigDecimal. */
class NumbersTest {
  private static final Charset EBCDIC = Charset.forName("cp037");
  private static final BigInteger TOO_LARGE = BigInteger.TEN.pow(ColumnType.MOST_DIGITS);

  private final Random random = new Random(4);

  /** The value as a decimal; "bad" if it is a bad value, "null" if it is null. */
  private static String decode(String type, String charset, byte[] record) {
    List<Object> row =
        Records.decode(record, "layout", "v " + type, "encoding", charset, "mode", "permissive");
    if (row.get(1) != null) {
      return "bad";
    }
    return row.get(0) == null ? "null" : new BigDecimal(row.get(0).toString()).toPlainString();
  }

  private static String expected(BigInteger unscaled, int scale) {
    BigDecimal value = new BigDecimal(unscaled, scale).setScale(Math.max(0, scale));
    return value.unscaledValue().abs().compareTo(TOO_LARGE) >= 0 ? "bad" : value.toPlainString();
  }

  private int scale() {
    return random.nextBoolean() ? 0 : random.nextInt(-6, 9);
  }

  private String digits(int count) {
    int zeros = random.nextInt(3) == 0 ? random.nextInt(count + 1) : 0;
    return "0".repeat(zeros)
        + random.ints(count - zeros, 0, 10).mapToObj(Integer::toString).collect(joining());
  }

  @Test
  void integersOfEveryWidth() {
    for (int round = 0; round < 6000; round++) {
      byte[] big = new byte[1 + round % 16];
      random.nextBytes(big);
      Arrays.fill(big, 0, random.nextInt(big.length + 1), (byte) -random.nextInt(2));
      boolean signed = random.nextBoolean();
      boolean little = random.nextBoolean();
      byte[] stored = new byte[big.length];
      IntStream.range(0, big.length).forEach(i -> stored[i] = big[little ? big.length - 1 - i : i]);
      int scale = scale();
      String type =
          (signed ? "int" : "uint")
              + 8 * big.length
              + " scale "
              + scale
              + (little ? " little" : " big");
      String expected = expected(signed ? new BigInteger(big) : new BigInteger(1, big), scale);
      assertThat(decode(type, "UTF-8", stored)).as(type).isEqualTo(expected);
      // In an array, no number is read in place.
      Object element =
          ((List<?>)
                  Records.decode(
                          stored,
                          "mode",
                          "permissive",
                          "layout",
                          "v " + type.replaceFirst(" ", "[1] "))
                      .get(0))
              .get(0);
      assertThat(element == null ? "bad" : new BigDecimal(element.toString()).toPlainString())
          .as(type)
          .isEqualTo(expected);
    }
  }

  @Test
  void packedDecimals() {
    for (int round = 0; round < 6000; round++) {
      StringBuilder hex =
          new StringBuilder(digits(2 * (1 + round % 22) - 1) + "abcdef".charAt(random.nextInt(6)));
      if (round % 5 == 0) {
        hex.setCharAt(random.nextInt(hex.length()), Character.forDigit(random.nextInt(16), 16));
      }
      String text = hex.toString();
      int scale = scale();
      String sign = text.matches(".*[bd]") ? "-" : "";
      String expected =
          text.matches("\\d+[a-f]")
              ? expected(new BigInteger(sign + text.substring(0, text.length() - 1)), scale)
              : "bad";
      assertThat(
              decode(
                  "packed(" + text.length() / 2 + ") scale " + scale, "cp037", Samples.hex(text)))
          .as(text)
          .isEqualTo(expected);
    }
  }

  @Test
  void zonedDecimalsInEveryConvention() {
    for (int round = 0; round < 6000; round++) {
      String digits = digits(1 + round % 42);
      int convention = random.nextInt(4);
      int at = random.nextBoolean() ? 0 : digits.length() - 1;
      StringBuilder text = new StringBuilder(digits);
      text.setCharAt(
          at,
          List.of("0123456789", "{ABCDEFGHI", "}JKLMNOPQR", "pqrstuvwxy")
              .get(convention)
              .charAt(digits.charAt(at) - '0'));
      Charset charset = convention < 3 && random.nextBoolean() ? EBCDIC : US_ASCII;
      int scale = scale();
      assertThat(
              decode(
                  "zoned(" + digits.length() + ") scale " + scale,
                  charset.name(),
                  text.toString().getBytes(charset)))
          .as("%s", text)
          .isEqualTo(expected(new BigInteger((convention > 1 ? "-" : "") + digits), scale));
    }
  }

  @Test
  void numbersAgreeWithTheirGrammarOnAnyCharacters() {
    Pattern grammar = Pattern.compile(" *([+-]?) *(\\d+\\.?\\d*|\\.\\d+) *([+-]?) *");
    for (int round = 0; round < 20_000; round++) {
      String text =
          random
              .ints(3 + round % 5, 0, 16)
              .mapToObj(i -> "" + "0123456789 .- +A".charAt(i))
              .collect(joining());
      int places = random.nextInt(3);
      Matcher number = grammar.matcher(text);
      boolean valid =
          number.matches()
              && (number.group(1) + number.group(3)).length() < 2
              && new BigDecimal(number.group(2)).scale() <= places;
      String expected = text.isBlank() ? "null" : "bad";
      if (valid && !text.isBlank()) {
        expected =
            new BigDecimal(number.group(1) + number.group(3) + number.group(2))
                .setScale(places)
                .toPlainString();
      }
      Charset charset = List.of(UTF_8, EBCDIC, StandardCharsets.UTF_16LE).get(round % 3);
      byte[] stored = text.getBytes(charset);
      assertThat(decode("number(" + stored.length + "," + places + ")", charset.name(), stored))
          .as("'%s' with %d places", text, places)
          .isEqualTo(expected);
    }
  }

  @Test
  void floats() {
    for (int round = 0; round < 4000; round++) {
      byte[] stored = new byte[round % 2 == 0 ? 4 : 8];
      random.nextBytes(stored);
      int power = 4 * ((stored[0] & 0x7F) - 64) - 8 * (stored.length - 1);
      BigDecimal exact =
          new BigDecimal(new BigInteger(1, Arrays.copyOfRange(stored, 1, stored.length)))
              .multiply(
                  power < 0 ? new BigDecimal("0.5").pow(-power) : BigDecimal.valueOf(2).pow(power));
      double ibm = Double.parseDouble((stored[0] < 0 ? "-" : "") + exact);
      ByteBuffer little = ByteBuffer.wrap(stored).order(ByteOrder.LITTLE_ENDIAN);
      Object ieee = stored.length == 4 ? (Object) little.getFloat() : (Object) little.getDouble();
      assertThat(
              Records.decode(
                  stored,
                  "layout",
                  "a ibm%d big, b float%<d little at 0".formatted(8 * stored.length)))
          .containsExactly(ibm, ieee);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ibm32 big|41100000|1.0",
        "ibm32 big|C1500000|-5.0",
        "ibm32 big|40800000|0.5",
        "ibm32 big|42640000|100.0",
        "packed(3) scale 7|12345C|0.0012345",
        "packed(3) scale 2|12345D|-123.45",
        "packed(3)|00000D|0",
        "packed(3)|1A345C|bad",
        "packed(2)|4040|null",
        "packed(2)|0000|bad",
        "zoned(3)|404040|null",
        "zoned(3)|C14040|bad",
        "zoned(3)|C1F2D3|bad",
        "zoned(3)|F1C2F3|bad",
        "zoned(2)|F197|bad",
        "number(3) scale 1|F1F24B|bad",
        "zoned(4,1)|F1F24BD5|-12.5"
      })
  void knownValues(String type, String hex, String expected) {
    assertThat(decode(type, "cp037", Samples.hex(hex))).isEqualTo(expected);
  }

  @Test
  void aNationalCodePageDoesNotMoveTheZones() {
    assertThat(decode("zoned(2)", "cp273", Samples.hex("F1 D0"))).isEqualTo("-10");
  }
}
