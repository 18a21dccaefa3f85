package io.github.inputformats.internal.inspect.guess;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.github.inputformats.internal.column.charset.Encodings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Lines of text, and the columns that blanks divide them into. */
final class TextLines {
  /** With fewer lines than this, blanks line up by chance. */
  private static final int FEWEST_LINES = 3;

  private static final int WIDEST_TABLE = 4096;
  private static final int SHORTEST_UNENDED = 16;

  private final SampleText sample;
  private final List<String> lines;

  private TextLines(SampleText sample, boolean isWhole) {
    this.sample = sample;
    List<String> all = sample.text().lines().toList();
    lines = isWhole || all.size() < 2 ? all : all.subList(0, all.size() - 1);
  }

  /** Guesses for a sample of two or more lines of text. Any other sample gets none. */
  static List<Guess> in(FileSample file) {
    return SampleText.of(file)
        .filter(sample -> sample.text().stripTrailing().lines().limit(2).count() > 1)
        .map(sample -> new TextLines(sample, file.isWhole()).guesses())
        .orElse(List.of());
  }

  /** Guesses that a whole UTF-8 file is one line of text. It is tried after all other guesses. */
  static List<Guess> unendedIn(FileSample file) {
    return SampleText.of(file)
        .filter(
            sample ->
                file.isWhole()
                    && sample.charset().equals(UTF_8)
                    && (sample.text().length() >= SHORTEST_UNENDED || sample.text().endsWith("\n")))
        .map(sample -> new TextLines(sample, true).guess("lines", "It is one line of text."))
        .stream()
        .toList();
  }

  private List<Guess> guesses() {
    Guess plain = guess("lines", "It is lines of text.");
    return Stream.concat(sequences().or(this::pairs).or(this::table).stream(), Stream.of(plain))
        .toList();
  }

  private Guess guess(String format, String reason) {
    Guess guess = Guess.of(format, reason).with("encoding", SampleText.nameOf(sample.charset()));
    return Encodings.isSingleByte(sample.charset()) ? guess.otherCodePages() : guess;
  }

  private Optional<Guess> sequences() {
    boolean isFastq =
        lines.size() >= 4
            && IntStream.range(0, lines.size() / 4)
                .allMatch(
                    read ->
                        lines.get(4 * read).startsWith("@")
                            && lines.get(4 * read + 2).startsWith("+"));
    return Optional.of(
            guess("nline", "Its lines come in fours, as FASTQ's do.").with("linesPerRecord", 4))
        .filter(any -> isFastq);
  }

  private Optional<Guess> pairs() {
    return lines
        .get(0)
        .chars()
        .filter(c -> c < ' ')
        .limit(1)
        .mapToObj(Character::toString)
        .filter(
            separator ->
                lines.stream().allMatch(line -> StringUtils.countMatches(line, separator) == 1))
        .map(
            separator ->
                guess("keyvalue", "Each line has one separator.").with("separator", separator))
        .findFirst();
  }

  private Optional<Guess> table() {
    List<int[]> rows =
        lines.stream()
            .filter(line -> !line.isBlank())
            .map(line -> line.codePoints().toArray())
            .toList();
    int width = rows.stream().mapToInt(row -> row.length).max().orElse(0);
    if (rows.size() < FEWEST_LINES || width > WIDEST_TABLE) {
      return Optional.empty();
    }
    List<int[]> body = rows.subList(1, rows.size());
    List<Integer> starts = columnStarts(body, width);
    if (starts.size() < 2) {
      return Optional.empty();
    }
    boolean hasTitle =
        isWords(lines.get(0))
            && IntStream.range(0, starts.size())
                .anyMatch(
                    column ->
                        isWords(cell(rows.get(0), starts, column, width))
                            && TextTypes.numberType(cells(body, starts, column, width), 1)
                                .isPresent());
    List<int[]> records = hasTitle ? body : rows;
    List<Integer> chosen =
        withRoomForDigits(records, hasTitle ? starts : columnStarts(rows, width), width);
    Guess guess =
        guess("lines", "Blanks divide its lines into " + chosen.size() + " columns.")
            .with("layout", layout(records, chosen, width));
    Guess counted =
        rows.stream().flatMapToInt(IntStream::of).allMatch(c -> c <= '~')
            ? guess
            : guess.with("widths", "characters");
    return Optional.of(
            hasTitle
                ? counted.with("headerLines", 1).noting("Its first line is a title.")
                : counted)
        .filter(any -> chosen.size() > 1);
  }

  private static boolean isWords(String text) {
    return !text.strip().matches("(?i)n/?a|nan|null|none|missing")
        && text.chars().filter(Character::isLetter).count()
            > 3 * text.chars().filter(Character::isDigit).count();
  }

  /** A column starts after each run of blanks that all the lines share. */
  private static List<Integer> columnStarts(List<int[]> rows, int width) {
    int[] filled = new int[width];
    int[] reaching = new int[width];
    for (int[] row : rows) {
      for (int at = 0; at < row.length; at++) {
        filled[at] += row[at] == ' ' ? 0 : 1;
        reaching[at]++;
      }
    }
    List<Integer> starts = new ArrayList<>(List.of(0));
    boolean hasText = false;
    // Past the end of most lines, a shared blank is only the gap between two words.
    for (int at = 1; at < width && 2 * reaching[at] > rows.size(); at++) {
      hasText |= filled[at - 1] > 0;
      if (hasText && filled[at - 1] == 0 && filled[at] > 0) {
        starts.add(at);
      }
    }
    return starts;
  }

  private static List<Integer> withRoomForDigits(List<int[]> rows, List<Integer> found, int width) {
    List<Integer> starts = new ArrayList<>(found);
    for (int column = starts.size() - 1; column > 0; column--) {
      int start = starts.get(column);
      starts.set(
          column,
          start
              - TextTypes.spareDigits(
                  cells(rows, starts, column, width),
                  end(starts, column, width) - start,
                  back -> back <= start && isBlankInAll(rows, start - back)));
    }
    return starts;
  }

  private static boolean isBlankInAll(List<int[]> rows, int at) {
    return rows.stream().allMatch(row -> at >= row.length || row[at] == ' ');
  }

  private static String layout(List<int[]> rows, List<Integer> starts, int width) {
    return IntStream.range(0, starts.size())
        .mapToObj(
            column -> {
              int size = end(starts, column, width) - starts.get(column);
              return "c"
                  + (column + 1)
                  + " "
                  + TextTypes.numberType(cells(rows, starts, column, width), size)
                      .orElse("text(" + size + ")");
            })
        .collect(joining(", "));
  }

  private static int end(List<Integer> starts, int column, int width) {
    return column + 1 < starts.size() ? starts.get(column + 1) : width;
  }

  private static List<String> cells(List<int[]> rows, List<Integer> starts, int column, int width) {
    return rows.stream().map(row -> cell(row, starts, column, width)).toList();
  }

  private static String cell(int[] row, List<Integer> starts, int column, int width) {
    int from = Math.min(row.length, starts.get(column));
    return new String(row, from, Math.min(row.length, end(starts, column, width)) - from);
  }
}
