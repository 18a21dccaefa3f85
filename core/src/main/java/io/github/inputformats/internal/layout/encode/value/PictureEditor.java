package io.github.inputformats.internal.layout.encode.value;

import io.github.inputformats.internal.layout.field.Display;

/** Formats a number as a COBOL edited picture does, with suppressed zeros and floating symbols. */
record PictureEditor(Display type) {
  String edit(String digits, boolean negative) {
    String picture = type.picture();
    char[] out = picture.replace("CR", "BB").replace("DB", "BB").toCharArray();
    int firstShown = placeDigits(out, "0".repeat(type.digits() - digits.length()) + digits);
    for (char symbol : "+-$".toCharArray()) {
      int at = picture.indexOf(symbol);
      if (at >= 0) {
        // A repeated symbol floats: it stands just before the first digit that is shown.
        out[picture.lastIndexOf(symbol) > at ? firstShown - 1 : at] = shown(symbol, negative);
      }
    }
    int suffix = Math.max(picture.indexOf("CR"), picture.indexOf("DB"));
    if (negative && suffix >= 0) {
      picture.getChars(suffix, suffix + 2, out, suffix);
    }
    return new String(out);
  }

  /** Replaces the symbols by digits and fill, and returns where the suppression of zeros ends. */
  private int placeDigits(char[] out, String digits) {
    char fill = type.picture().contains("*") ? '*' : ' ';
    int used = 0;
    int firstShown = out.length;
    for (int i = 0; i < out.length; i++) {
      char symbol = out[i];
      if (symbol == 'B' || ("+-$".indexOf(symbol) >= 0 && type.picture().indexOf(symbol) == i)) {
        out[i] = ' ';
        continue;
      }
      boolean shows = symbol == '.';
      if ("+-$9Z*".indexOf(symbol) >= 0) {
        shows = symbol == '9' || isSignificant(digits, used);
        out[i] = digits.charAt(used++);
      }
      if (shows) {
        firstShown = Math.min(firstShown, i);
      }
      if (i < firstShown) {
        out[i] = fill;
      }
    }
    return firstShown;
  }

  private boolean isSignificant(String digits, int index) {
    int wholeDigits = type.digits() - type.places() - type.scale();
    return digits.charAt(index) != '0' || index >= wholeDigits || index == digits.length() - 1;
  }

  private static char shown(char symbol, boolean negative) {
    return switch (symbol) {
      case '$' -> '$';
      case '+' -> negative ? '-' : '+';
      default -> negative ? '-' : ' ';
    };
  }
}
