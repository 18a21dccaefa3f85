package io.github.inputformats.internal.inspect.guess;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.layout.field.Endian;
import java.nio.charset.Charset;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Guesses a layout for fixed-length records. Text and decimal numbers are recognised by their
 * bytes, and the rest is left to {@link BinaryDraft}.
 */
final class RecordDraft {
  /** A run of fewer printable bytes than this is usually part of a binary number. */
  private static final int SHORTEST_TEXT = 3;

  private static final int LONGEST_PACKED = 10;
  private static final int MOST_FIELDS = 40;

  private final Rows rows;
  private final boolean isEbcdic;
  private final int[] characters;

  /** The fields found so far, by offset. */
  private final NavigableMap<Integer, DraftField> fields = new TreeMap<>();

  private boolean isValidUtf8 = true;

  RecordDraft(Rows rows) {
    this.rows = rows;
    int[] ebcdic = Encodings.characters(SampleText.EBCDIC);
    int[] ascii = Encodings.characters(ISO_8859_1);
    isEbcdic = wordColumns(ebcdic) > wordColumns(ascii);
    characters = isEbcdic ? ebcdic : ascii;
  }

  private long wordColumns(int[] charset) {
    IntPredicate isWord =
        value ->
            charset[value] == ' '
                || (charset[value] <= '~' && Character.isLetterOrDigit(charset[value]));
    return IntStream.range(0, rows.length())
        .filter(column -> rows.share(column, isWord) > 0.8)
        .count();
  }

  /** Empty if the record falls into so many pieces that no fields have been found. */
  Optional<Map<String, String>> options() {
    if (isEbcdic) {
      findPacked();
    }
    for (int at = 0; at < rows.length(); ) {
      at = fields.containsKey(at) ? at + fields.get(at).width() : Math.max(at + 1, takeText(at));
    }
    Map<String, String> options = new LinkedHashMap<>();
    Charset ascii = isValidUtf8 ? UTF_8 : ISO_8859_1;
    if (!fields.isEmpty()) {
      options.put("encoding", SampleText.nameOf(isEbcdic ? SampleText.EBCDIC : ascii));
    }
    BinaryDraft numbers = BinaryDraft.between(fields, rows, isEbcdic ? Endian.BIG : Endian.LITTLE);
    if (numbers.dependsOnOrder()) {
      options.put("byteOrder", numbers.order.word());
    }
    fields.putAll(numbers.fields);
    List<String> layout = DraftField.layout(fields);
    options.put("layout", String.join(", ", layout));
    long singleBytes = layout.stream().filter(field -> field.endsWith("uint8")).count();
    return layout.size() > MOST_FIELDS || singleBytes > 2 + layout.size() / 3
        ? Optional.empty()
        : Optional.of(options);
  }

  /** How many fields {@link #options} found. */
  int fieldCount() {
    return fields.size();
  }

  private static boolean isDecimalPair(int value) {
    return value >> 4 <= 9 && (value & 0xF) <= 9;
  }

  /**
   * A packed number is pairs of digits, up to a byte with a digit and a sign. EBCDIC's blank looks
   * like the digits 40, so a column of blanks ends the number.
   */
  private void findPacked() {
    int free = 0;
    for (int last = 1; last < rows.length(); last++) {
      if (rows.all(
          last,
          value ->
              value >> 4 <= 9
                  && "CDF".indexOf(Character.toUpperCase(Character.forDigit(value & 0xF, 16)))
                      >= 0)) {
        int start = last;
        while (start > Math.max(free, last - LONGEST_PACKED + 1)
            && rows.all(start - 1, RecordDraft::isDecimalPair)
            && rows.share(start - 1, this::isBlank) < 0.5) {
          start--;
        }
        if (start < last) {
          fields.put(start, new DraftField("packed(" + (last + 1 - start) + ")", last + 1 - start));
          free = last + 1;
        }
      }
    }
  }

  private boolean isBlank(int value) {
    return characters[value] == ' ';
  }

  private boolean isPrintable(int value) {
    return characters[value] >= ' ' && characters[value] <= '~';
  }

  private boolean isDigits(int column) {
    return rows.all(column, value -> characters[value] >= '0' && characters[value] <= '9');
  }

  /** Whether a column continues text: no control characters but padding NULs, and mostly ASCII. */
  private boolean continuesText(int column, int start) {
    boolean isValid =
        IntStream.range(0, rows.count())
            .allMatch(
                row -> {
                  int value = rows.byteAt(row, column);
                  return value == 0
                      || (characters[value] >= ' '
                          && (column == start || rows.byteAt(row, column - 1) != 0));
                });
    return isValid
        && !fields.containsKey(column)
        && rows.share(column, value -> value != 0 && !isPrintable(value)) < 0.3;
  }

  /** Whether a column may be a little-endian float's last byte, which is often printable. */
  private boolean endsFloat(int column) {
    return column % Float.BYTES == Float.BYTES - 1
        && rows.all(column, value -> value >= '8' && value <= 'K')
        && !rows.all(column - 1, this::isPrintable);
  }

  /** Adds the text that starts at a column, if any does, and returns its end. */
  private int takeText(int start) {
    if (rows.share(start, this::isPrintable) < 0.5 || endsFloat(start)) {
      return start;
    }
    int end = start;
    while (end < rows.length() && continuesText(end, start)) {
      end++;
    }
    // If the text fills its field in every row, the NULs after it belong to another field.
    int used = end;
    while (used > start && rows.all(used - 1, value -> value == 0)) {
      used--;
    }
    if (used - start < SHORTEST_TEXT
        || rows.share(start + SHORTEST_TEXT - 1, value -> value != 0) < 0.3) {
      return start;
    }
    if (rows.all(used - 1, value -> value != 0)) {
      divideText(start, used);
      return used;
    }
    addText(start, end, "cstring");
    return end;
  }

  /** A new field starts after blanks that most rows have, and where digits start or stop. */
  private void divideText(int start, int end) {
    int from = start;
    BitSet numbers = numberColumns(start, end);
    for (int at = start + 1; at <= end; at++) {
      boolean followsBlanks =
          at < end
              && rows.share(at - 1, this::isBlank) > 0.6
              && rows.share(at, this::isBlank) < 0.1
              && !numbers.get(at);
      if (at == end
          || followsBlanks
          || numbers.get(at) != numbers.get(at - 1)
          || (numbers.get(at) && isDigits(at - 1) && !isDigits(at))) {
        addText(from, at, "text");
        from = at;
      }
    }
  }

  /** The columns of numbers in text: runs of digits, perhaps with blanks or a sign before them. */
  private BitSet numberColumns(int start, int end) {
    BitSet numbers = new BitSet();
    for (int last = end - 1; last >= start; last--) {
      int first = last;
      while (isDigits(last)
          && first > start
          && (isDigits(first - 1) || isLeadingSpace(first - 1))) {
        first--;
      }
      if (last + 1 - first >= SHORTEST_TEXT) {
        numbers.set(first - spareDigits(start, first, last + 1), last + 1);
      }
      last = first;
    }
    return numbers;
  }

  private int spareDigits(int textStart, int from, int to) {
    return TextTypes.spareDigits(
        cells(from, to),
        to - from,
        back -> from - back >= textStart && rows.all(from - back, this::isBlank));
  }

  private List<String> cells(int from, int to) {
    return rows.cells(from, to)
        .map(cell -> new String(cell, isEbcdic ? SampleText.EBCDIC : UTF_8))
        .toList();
  }

  /** Whether a column may be the start of a number that is padded with blanks. */
  private boolean isLeadingSpace(int column) {
    double blanks = rows.share(column, this::isBlank);
    return blanks > 0
        && blanks < 1
        && rows.all(column, value -> " +-0123456789".indexOf(characters[value]) >= 0);
  }

  private void addText(int from, int to, String type) {
    List<String> cells = cells(from, to);
    isValidUtf8 &= cells.stream().noneMatch(cell -> cell.contains("\uFFFD"));
    fields.put(
        from,
        new DraftField(
            TextTypes.numberType(cells, to - from).orElse(type + "(" + (to - from) + ")"),
            to - from));
  }
}
