package io.github.inputformats.internal.inspect.guess;

import io.github.inputformats.internal.format.frame.ByteKind;
import io.github.inputformats.internal.format.frame.Period;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Records of the length at which a file's bytes repeat, and what lies before and after them. */
final class FixedRecords {
  private static final int MOST_LENGTHS = 3;
  private static final int MODEL_ROWS = 256;
  private static final int LONG_ROW = 64;

  private final FileSample file;
  private final int length;

  /**
   * What each column of the file holds in all of the sample's middle rows; null where that differs.
   */
  private final @Nullable ByteKind[] usual;

  private FixedRecords(FileSample file, int length) {
    this.file = file;
    this.length = length;
    usual = new ByteKind[length];
    int rows = file.bytes.length / length;
    int first = Math.max(rows / 4, (rows - MODEL_ROWS) / 2);
    int end = Math.min(first + MODEL_ROWS, rows - rows / 4);
    for (int column = 0; column < length && end - first > 2; column++) {
      Set<ByteKind> seen = EnumSet.noneOf(ByteKind.class);
      for (int row = first; row < end; row++) {
        seen.add(ByteKind.of(file.bytes[row * length + column]));
      }
      usual[column] = seen.size() == 1 ? seen.iterator().next() : null;
    }
  }

  /** A length that the size supports comes before one that needs a header. */
  static List<Guess> in(FileSample file) {
    List<Integer> lengths = Period.of(file.bytes);
    if (lengths.isEmpty()) {
      return List.of();
    }
    int likeliest = lengths.get(0);
    Stream<Integer> supported =
        lengths.stream()
            .filter(length -> file.size.orElse(1) % length == 0 && likeliest % length == 0)
            .limit(1);
    return Stream.concat(supported, lengths.stream())
        .distinct()
        .limit(MOST_LENGTHS)
        .map(length -> new FixedRecords(file, length).guess())
        .toList();
  }

  private Guess guess() {
    Guess guess = Guess.of("fixedlength", "Its bytes repeat every " + length + " bytes.");
    if (file.size.isEmpty()) {
      return drafted(guess, oddEnd(0, (int) Math.min(file.bytes.length, 2L * length)), 0)
          .with("partialRecord", "drop")
          .noting("Its end was not seen.");
    }
    long size = file.size.getAsLong();
    int over = (int) (size % length);
    if (over == 0) {
      return drafted(guess.noting("That divides its size."), oddRows(0), 0);
    }
    int footer = oddTail(size - over, over);
    int header = over - footer;
    if (footer == 0
        && oddEnd(0, over) == 0
        && oddRows(over) == over
        && Stream.of(usual).anyMatch(Objects::nonNull)) {
      return drafted(guess, 0, 0).cut();
    }
    return drafted(
        guess.noting("The bytes that this leaves over look unlike the records."),
        oddRows(header),
        footer);
  }

  private Guess drafted(Guess guess, int header, int footer) {
    Guess placed = header == 0 ? guess : guess.with("headerBytes", header);
    int end = file.isWhole() ? file.bytes.length - footer : file.bytes.length;
    return (footer == 0 ? placed : placed.with("footerBytes", footer))
        .with(
            new RecordDraft(new Rows(file.bytes, header, length, (end - header) / length))
                .options());
  }

  private boolean isOdd(long offset, byte value) {
    ByteKind expected = usual[(int) (offset % length)];
    return expected != null && expected != ByteKind.of(value);
  }

  /**
   * Where the last byte of a range ends that is unlike its column; the range's start if there is
   * none.
   */
  private int oddEnd(int from, int to) {
    return IntStream.range(from, to).filter(at -> isOdd(at, file.bytes[at])).max().orElse(from - 1)
        + 1;
  }

  /** How many of the bytes left over at the end belong to a footer. */
  private int oddTail(long from, int count) {
    byte[] tail = file.at(from, count);
    return IntStream.range(0, tail.length)
        .filter(at -> isOdd(from + at, tail[at]))
        .map(at -> count - at)
        .findFirst()
        .orElse(0);
  }

  /**
   * Passes the rows that are still a header's. One long row alone is more likely a record of
   * another type.
   */
  private int oddRows(int from) {
    long known = Stream.of(usual).filter(Objects::nonNull).count();
    int end = from;
    while (end + length <= file.bytes.length / 4
        && 2 * IntStream.range(end, end + length).filter(at -> isOdd(at, file.bytes[at])).count()
            > known) {
      end += length;
    }
    return end == length && length > LONG_ROW ? 0 : end;
  }
}
