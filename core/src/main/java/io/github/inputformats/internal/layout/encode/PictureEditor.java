package io.github.inputformats.internal.layout.encode;

import io.github.inputformats.internal.layout.FieldType.Display;

/** Formats a number as a COBOL edited picture does, with suppressed zeros and floating symbols. */
record PictureEditor(Display type) {
  String edit(String digits, boolean negative) {
    String picture = type.picture();
    String suffix = picture.contains("CR") ? "CR" : picture.contains("DB") ? "DB" : "";
    char[] out = (suffix.isEmpty() ? picture : picture.replace(suffix, "BB")).toCharArray();
    String padded = "0".repeat(type.digits() - digits.length()) + digits;
    int wholeDigits = type.digits() - type.places() - type.scale();
    char fill = picture.contains("*") ? '*' : ' ';
    int used = 0;
    int firstShown = -1;
    char floating = 0;
    for (int i = 0; i < out.length; i++) {
      char symbol = out[i];
      boolean isInsertion = "+-$".indexOf(symbol) >= 0;
      if (isInsertion && picture.indexOf(symbol) == i) {
        boolean floats = picture.lastIndexOf(symbol) > i;
        floating = floats ? symbol : floating;
        out[i] = floats ? ' ' : shown(symbol, negative);
      } else if (isInsertion || "9Z*".indexOf(symbol) >= 0) {
        char digit = padded.charAt(used++);
        firstShown =
            firstShown < 0
                    && (symbol == '9'
                        || digit != '0'
                        || used > wholeDigits
                        || used == padded.length())
                ? i
                : firstShown;
        out[i] = firstShown < 0 ? fill : digit;
      } else if (symbol == '.') {
        firstShown = firstShown < 0 ? i : firstShown;
      } else if (symbol == 'B' || firstShown < 0) {
        out[i] = symbol == 'B' ? ' ' : fill;
      }
    }
    if (floating != 0) {
      out[firstShown - 1] = shown(floating, negative);
    }
    if (negative && !suffix.isEmpty()) {
      suffix.getChars(0, suffix.length(), out, picture.indexOf(suffix));
    }
    return new String(out);
  }

  private static char shown(char symbol, boolean negative) {
    return symbol == '$' ? '$' : negative ? '-' : symbol == '+' ? '+' : ' ';
  }
}
