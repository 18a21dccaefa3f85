package io.github.inputformats.internal.layout.dtype;

import io.github.inputformats.internal.layout.Layout;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses a Python literal, such as a dtype's description. Nothing is evaluated. */
public final class PythonLiteral {
  private static final int DEEPEST = 2 * Layout.DEEPEST_NESTING;
  private static final Pattern WORD = Pattern.compile("True|False|None|(\\d{1,18})L?");
  private static final Map<Character, Integer> HEX_DIGITS = Map.of('x', 2, 'u', 4, 'U', 8);

  /** A tuple, as opposed to a list. */
  public record Tuple(List<Object> items) {}

  /** Any other value, such as {@code 1.5} or {@code <class 'str'>}, as it is written. */
  record Source(String text) {
    @Override
    public String toString() {
      return text;
    }
  }

  private final String text;
  private int at;

  private PythonLiteral(String text) {
    this.text = text;
  }

  /**
   * A Map, List, Tuple, String, Long, Boolean or Source. Throws an IllegalArgumentException that
   * says what is expected.
   */
  public static Object parse(String text) {
    PythonLiteral parser = new PythonLiteral(text);
    Object value = parser.value(0);
    parser.require(text.substring(parser.at).isBlank(), "its end");
    return value;
  }

  private Object value(int depth) {
    require(depth <= DEEPEST, "less nesting");
    if (accept("{")) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      until(
          "}",
          () -> {
            Object key = value(depth + 1);
            // A set, which metadata may hold, has only keys.
            entries.put(key, accept(":") ? value(depth + 1) : "");
          });
      return entries;
    }
    boolean isList = accept("[");
    if (isList || accept("(")) {
      List<Object> items = new ArrayList<>();
      until(isList ? "]" : ")", () -> items.add(value(depth + 1)));
      return isList ? items : new Tuple(items);
    }
    return Stream.of("'", "\"", "u'", "u\"").anyMatch(this::accept)
        ? string(text.charAt(at - 1))
        : word();
  }

  private void until(String close, Runnable item) {
    while (!accept(close)) {
      item.run();
      if (!accept(",")) {
        require(accept(close), "a comma or " + close);
        return;
      }
    }
  }

  private Object word() {
    String source = source();
    require(!source.isEmpty(), "a string, a number, a tuple or a list");
    Matcher word = WORD.matcher(source);
    if (!word.matches()) {
      return new Source(source);
    }
    if (word.group(1) != null) {
      return Long.valueOf(word.group(1));
    }
    // None can only be a field's title, which is not used.
    return word.group().equals("None") ? "" : (Object) word.group().equals("True");
  }

  /** Takes the text up to the next comma, colon or closing bracket that is not inside it. */
  private String source() {
    int start = at;
    int open = 0;
    while (at < text.length() && (open > 0 || ",:)]}".indexOf(text.charAt(at)) < 0)) {
      char next = take();
      if (next == '\'' || next == '"') {
        string(next);
      } else if ("([{<".indexOf(next) >= 0) {
        open++;
      } else if (")]}>".indexOf(next) >= 0) {
        open--;
      }
    }
    return text.substring(start, at).strip();
  }

  private String string(char quote) {
    StringBuilder content = new StringBuilder();
    for (char next = take(); next != quote; next = take()) {
      content.appendCodePoint(next == '\\' ? escaped(take()) : next);
    }
    return content.toString();
  }

  private int escaped(char letter) {
    Integer digits = HEX_DIGITS.get(letter);
    if (digits == null) {
      int known = "\\'\"nrt".indexOf(letter);
      require(known >= 0, "a known escape");
      return "\\'\"\n\r\t".charAt(known);
    }
    require(at + digits <= text.length(), "hex digits");
    at += digits;
    return HexFormat.fromHexDigits(text, at - digits, at);
  }

  private char take() {
    require(at < text.length(), "a closing quote");
    return text.charAt(at++);
  }

  private boolean accept(String symbol) {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    boolean found = text.startsWith(symbol, at);
    at += found ? symbol.length() : 0;
    return found;
  }

  private void require(boolean valid, String expected) {
    if (!valid) {
      throw new IllegalArgumentException("expected " + expected + " at character " + at);
    }
  }
}
