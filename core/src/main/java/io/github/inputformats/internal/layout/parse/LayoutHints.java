package io.github.inputformats.internal.layout.parse;

import java.math.BigDecimal;
import java.math.BigInteger;

/** Says how a layout writes what other notations write in another way. */
final class LayoutHints {
  private LayoutHints() {}

  /** For a factor, such as 0.001, where {@code clause} takes a number of places. */
  static String factor(String clause, String factor) {
    String rule = clause + " counts decimal places, and is no factor. ";
    BigDecimal number =
        factor.matches("\\d{0,20}\\.?\\d{1,20}([eE][+-]?\\d{1,2})?")
            ? new BigDecimal(factor).stripTrailingZeros()
            : BigDecimal.ZERO;
    if (!number.unscaledValue().equals(BigInteger.ONE)) {
      return rule + "Leave it out, and multiply the column by " + factor + " in the query.";
    }
    return number.scale() >= 0
        ? rule + "To multiply by %s, write %s %s.".formatted(factor, clause, number.scale())
        : rule
            + "To divide by %s, write %s %s. To multiply by it, write scale %s."
                .formatted(factor, clause, -number.scale(), number.scale());
  }

  /** Refuses a dot after {@code name}, which stands for a size. */
  static void refuseDottedSize(Tokens tokens, Token name) {
    if (!tokens.peek().is(".")) {
      return;
    }
    String dotted = name.text() + "." + tokens.peekSecond().text();
    throw tokens.error(
        name,
        isHeaderOrFooter(name)
            ? "a size cannot name %s. Write * for the last field's size, which takes the rest of the record. In fixedlength, give the record's bytes too, as in layout=\"id int32, v float32[*]\" with recordLength=\"4 + 4 * %s\"."
                .formatted(dotted, dotted)
            : "a size cannot name a struct's member, such as %s. Move that field out of its struct."
                .formatted(dotted));
  }

  /** What to add to the error for a name that is no field's. */
  static String unknownField(Token name) {
    return isHeaderOrFooter(name)
        ? " A layout cannot name the fields of %s. Test them in the query, where it is a column."
            .formatted(name.text())
        : "";
  }

  private static boolean isHeaderOrFooter(Token name) {
    return name.is("_header") || name.is("_footer");
  }
}
