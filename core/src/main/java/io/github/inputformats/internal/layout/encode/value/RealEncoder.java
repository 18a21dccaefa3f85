package io.github.inputformats.internal.layout.encode.value;

import io.github.inputformats.internal.layout.field.Characters;
import io.github.inputformats.internal.layout.field.DecimalMarks;
import io.github.inputformats.internal.layout.field.Real;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A double in characters, right-aligned, with every digit that it needs to read back. */
final class RealEncoder extends LeafEncoder {
  private static final int MOST_DIGITS = 17;

  private final int width;
  private final TextEncoder text;
  private final int characters;
  private final int implied;
  private final boolean decimalComma;

  RealEncoder(Real type, Charset charset, boolean decimalComma) {
    this.decimalComma = decimalComma;
    width = type.width();
    implied = type.implied();
    text = new TextEncoder(new Characters(width).aligned(true), charset);
    characters = width / text.spaceWidth();
  }

  @Override
  public void put(Value value, byte[] out, int at) throws Misfit {
    // A float counts as the decimal that it prints as.
    String printed = value.number().toString();
    if (printed.length() > characters || !keepsItsPlaces(printed)) {
      double number = Double.parseDouble(printed);
      printed = Double.isFinite(number) ? shortest(number) : printed.replace("inity", "");
    }
    if (printed.length() > characters) {
      throw new Misfit(
          "it takes %s characters, and the field has %s; round it first"
              .formatted(printed.length(), characters));
    }
    text.put(DecimalMarks.swapped(printed, decimalComma), out, at);
  }

  /**
   * Whether this text reads back with the same decimal places. In a field with implied places, it
   * must contain a point.
   */
  private boolean keepsItsPlaces(String form) {
    return implied == 0 || form.contains(".");
  }

  /**
   * The most usual way to write the number that fits the field, or else the shortest. The last
   * usual form is Fortran's, whose exponent has no E.
   */
  private String shortest(double number) {
    BigDecimal exact = new BigDecimal(Math.abs(number));
    BigDecimal decimal =
        IntStream.rangeClosed(1, MOST_DIGITS)
            .mapToObj(digits -> exact.round(new MathContext(digits)))
            .filter(rounded -> rounded.doubleValue() == Math.abs(number))
            .findFirst()
            .orElse(exact)
            .stripTrailingZeros();
    String sign = number < 0 ? "-" : "";
    int exponent = decimal.precision() - decimal.scale();
    Stream<String> usual =
        Stream.of(
            decimal.toPlainString(),
            decimal.toPlainString().replaceFirst("^0\\.", "."),
            decimal.toString(),
            decimal.unscaledValue() + "E" + -decimal.scale(),
            "." + decimal.unscaledValue() + "E" + exponent,
            "." + decimal.unscaledValue() + String.format(Locale.ROOT, "%+04d", exponent));
    List<String> forms =
        Stream.concat(usual.filter(this::keepsItsPlaces), impliedForms(decimal))
            .map(form -> sign + form)
            .toList();
    return forms.stream()
        .filter(form -> form.length() <= characters)
        .findFirst()
        .orElse(Collections.min(forms, Comparator.comparingInt(String::length)));
  }

  private Stream<String> impliedForms(BigDecimal decimal) {
    if (implied == 0) {
      return Stream.empty();
    }
    return Stream.of(
            decimal.scale() > implied ? "" : decimal.movePointRight(implied).toPlainString(),
            decimal.scale() > 0 ? "" : decimal.toPlainString() + ".",
            decimal.unscaledValue() + ".E" + -decimal.scale(),
            decimal.unscaledValue() + "E" + (implied - decimal.scale()))
        .filter(form -> !form.isEmpty());
  }

  @Override
  public boolean putNull(byte[] out, int at) {
    text.pad(out, at, 0, width);
    return true;
  }
}
