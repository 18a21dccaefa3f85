package io.github.inputformats.internal.layout.field;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.apache.commons.lang3.StringUtils;

/**
 * Under {@code decimalMark=,} the comma and the point trade places, as in COBOL. Types, pictures
 * and the code of numbers all use the point, and the marks are traded where text comes in or goes
 * out.
 */
public final class DecimalMarks {
  private DecimalMarks() {}

  public static String swapped(String text, boolean decimalComma) {
    return decimalComma ? StringUtils.replaceChars(text, ".,", ",.") : text;
  }

  /** Swaps the marks in a table of each byte's ASCII character. */
  public static byte[] swapped(byte[] ascii, boolean decimalComma) {
    return swapped(new String(ascii, ISO_8859_1), decimalComma).getBytes(ISO_8859_1);
  }

  /** The problem of text that is no number, and has the mark that the option does not name. */
  public static String wrongMarkProblem(boolean decimalComma) {
    return decimalComma
        ? "are not a number, since they have a point, and decimalMark is a comma"
        : "are not a number; if their comma is a decimal mark, say so with the option decimalMark";
  }
}
