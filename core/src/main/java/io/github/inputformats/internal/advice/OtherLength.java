package io.github.inputformats.internal.advice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.format.fixedlength.FileShape;
import io.github.inputformats.internal.format.frame.Period;
import io.github.inputformats.internal.layout.RecordSchema;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/**
 * Compares the length of a file's records with the layout's. Only the user knows where a missing
 * field belongs, so a wrong length gets no option that would read the fields shifted.
 */
record OtherLength(Attempt failed, Outcome asGiven, Trials trials) {
  /**
   * How far from the layout's length another is looked for, and by how many bytes records are
   * shifted.
   */
  private static final int NEAR = 16;

  private static final int LONGEST_LINE_END = 8;
  private static final int LAST_RECORDS = 50;

  /** An option's number; 0 if it is not set, or depends on a header. */
  static long constant(Attempt attempt, String key) {
    return attempt.get(key).matches("\\d{1,18}") ? Long.parseLong(attempt.get(key)) : 0;
  }

  private static List<Integer> periods(Trials trials, Attempt attempt) {
    return Period.of(
        trials.sampleBetween(constant(attempt, "headerBytes"), constant(attempt, "footerBytes")));
  }

  /** Whether the way in which the file's bytes repeat allows records of this length. */
  static boolean agrees(Trials trials, Attempt attempt, int length) {
    return periods(trials, attempt).stream().limit(1).allMatch(period -> length % period == 0);
  }

  Optional<String> cause() {
    if (!asGiven.isBroken && asGiven.records >= 10 && asGiven.bad.length() == 1) {
      return Optional.of(
          "only its first record is bad, so that may be a title or a header. Describe it with the option header, or leave it out with %s."
              .formatted(failed.is(Attempt.LINES) ? "headerLines" : "headerBytes"));
    }
    return failed.is(Attempt.FIXED) ? ofFixedRecords() : ofOwnLengths();
  }

  private Optional<String> ofOwnLengths() {
    int length = asGiven.lengths.getMax();
    boolean hasOneLength =
        !asGiven.isBroken
            && asGiven.records > 0
            && asGiven.lengths.getMin() == length
            && asGiven.bad.get(0);
    return hasOneLength && asGiven.inexact > 0
        ? unlikeLayout("its records have", length)
        : Optional.empty();
  }

  private Optional<String> ofFixedRecords() {
    FileShape shape = trials.shapeOf(failed).orElse(null);
    long body = shape == null ? -1 : shape.body(trials.size().orElse(-1));
    if (shape == null || body <= 0 || (asGiven.records == 0 && body >= shape.length())) {
      return Optional.empty();
    }
    int over = (int) (body % shape.length());
    if (over == 0) {
      return asGiven.isMostlyGood() ? Optional.empty() : byPeriod(shape, body);
    }
    return finalLineEnd(shape, body, over)
        .or(() -> byPeriod(shape, body))
        .or(() -> cutOrHeader(shape, over))
        .or(() -> bySize(shape, body));
  }

  private Optional<String> unlikeLayout(String lead, int length) {
    RecordSchema schema = asGiven.schema;
    if (schema == null || schema.layout().isUnbounded() || schema.layout().width() == length) {
      return Optional.empty();
    }
    int lacking = length - schema.layout().width();
    return Optional.of(
        "%s %s bytes, and the layout has %s. ".formatted(lead, length, schema.layout().width())
            + (lacking > 0
                ? "Find the field that is missing or too narrow. Unused bytes need a field too, such as `_ bytes(%s)` or FILLER."
                    .formatted(lacking)
                : "Find the field that is too wide, or is not in the file."));
  }

  private Optional<String> tried(String cause, Attempt other) {
    return Remedy.tried(cause, failed, other, trials, Outcome::reads)
        .findFirst()
        .map(Remedy::advice);
  }

  private Optional<String> finalLineEnd(FileShape shape, long body, int over) {
    byte[] tail =
        over > LONGEST_LINE_END ? new byte[0] : trials.bytesAt(shape.header() + body - over, over);
    int[] characters =
        Encodings.lineCharacters(asGiven.schema == null ? UTF_8 : asGiven.schema.charset());
    boolean endsLine =
        tail.length > 0
            && IntStream.range(0, tail.length)
                .allMatch(
                    at ->
                        tail[at] == 0x1A
                            || characters[tail[at] & 0xFF] == '\n'
                            || characters[tail[at] & 0xFF] == '\r');
    return endsLine && agrees(trials, failed, shape.length())
        ? tried(
            "it ends with a final newline or 0x1A.",
            failed.with("footerBytes", shape.footer() + over))
        : Optional.empty();
  }

  /**
   * A length at which the bytes repeat, and that divides the size. A shorter one may be just a
   * number of an array.
   */
  private Optional<String> byPeriod(FileShape shape, long body) {
    List<Integer> periods = periods(trials, failed);
    return periods.stream()
        .filter(
            period ->
                periods.get(0) != shape.length()
                    && body % period == 0
                    && shape.length() % period != 0)
        .findFirst()
        .flatMap(length -> ofLength("its bytes repeat as records of", length, shape));
  }

  /** The nearest length that divides the size, since a file of like numbers has no other period. */
  private Optional<String> bySize(FileShape shape, long body) {
    int unit = periods(trials, failed).stream().findFirst().orElse(1);
    return IntStream.rangeClosed(1, NEAR)
        .flatMap(step -> IntStream.of(shape.length() + step, shape.length() - step))
        .filter(
            length ->
                length > shape.length() / 2
                    && length % unit == 0
                    && body % length == 0
                    && body > length)
        .filter(length -> unit < shape.length() && asGiven.schema != null)
        .boxed()
        .findFirst()
        .flatMap(length -> ofLength("its size would fit records of", length, shape))
        .map(cause -> cause + " Or else the file is cut, or has a header.");
  }

  private Optional<String> ofLength(String lead, int length, FileShape shape) {
    Attempt other = failed.with("recordLength", length);
    boolean isOwnOption =
        asGiven.schema == null || shape.length() != asGiven.schema.layout().width();
    return Remedy.tried(
            "%s %s bytes.".formatted(lead, length),
            failed,
            other,
            trials,
            outcome ->
                outcome.reads() && (isOwnOption || endsWithSeparator(outcome, shape.length())))
        .findFirst()
        .map(Remedy::advice)
        .or(() -> unlikeLayout(lead, length));
  }

  /**
   * Whether all records have the same separator past the layout. A blank, a zero or a sign there
   * may be the end of a shifted field.
   */
  private static boolean endsWithSeparator(Outcome outcome, int width) {
    byte[] first = outcome.stored.get(0);
    String mark =
        new String(
            first,
            width,
            Math.max(0, first.length - width),
            requireNonNull(outcome.schema).charset());
    return outcome.records > 1
        && mark.matches("[.,;|~\r\n\u0085]{1,2}")
        && outcome.stored.stream()
            .allMatch(
                record -> Arrays.equals(record, width, record.length, first, width, first.length));
  }

  /**
   * Whether the records have this attempt's length and start: the bytes repeat so, or any shift
   * gives bad values.
   */
  boolean isConfirmed() {
    FileShape shape = trials.shapeOf(failed).orElse(null);
    if (shape == null
        || !asGiven.hasOnlyGoodRecords()
        || asGiven.records < 2
        || !agrees(trials, failed, shape.length())) {
      return false;
    }
    boolean repeatsSo =
        periods(trials, failed).stream().limit(1).anyMatch(period -> period == shape.length());
    return IntStream.range(1, Math.min(NEAR + 1, shape.length()))
        .mapToObj(
            shift ->
                trials.run(
                    failed
                        .with("headerBytes", shape.header() + shift)
                        .with("partialRecord", "drop")))
        .allMatch(
            shifted ->
                !shifted.bad.isEmpty() || (repeatsSo && shifted.oddness() > asGiven.oddness() - 1));
  }

  private static boolean isBetter(Outcome one, Outcome shifted) {
    return one.hasOnlyGoodRecords()
        && (!shifted.bad.isEmpty() || shifted.oddness() > one.oddness() + 1);
  }

  /**
   * Bytes that are lost in the middle shift the last records, and a long trailer would become one.
   */
  private boolean endsWithGoodRecords(FileShape shape, int over) {
    long records = shape.body(trials.size().orElseThrow()) / shape.length();
    LongFunction<Outcome> from =
        offset ->
            trials.run(
                failed.with("headerBytes", shape.header() + offset).with("partialRecord", "drop"));
    long start = Math.max(0, records - LAST_RECORDS) * shape.length();
    Outcome tail = from.apply(start);
    Outcome last = from.apply((records - 1) * shape.length());
    return isBetter(tail, from.apply(start + over)) && last.oddness() < tail.oddness() + Byte.SIZE;
  }

  private Optional<String> cutOrHeader(FileShape shape, int over) {
    Attempt behindHeader = failed.with("headerBytes", shape.header() + over);
    Outcome later = trials.run(behindHeader);
    if (isBetter(asGiven, later) && isConfirmed() && endsWithGoodRecords(shape, over)) {
      return Remedy.tried("", failed, failed.with("partialRecord", "drop"), trials, Outcome::reads)
          .findFirst()
          .map(
              any ->
                  "its first and last whole records are right, so it is cut or ends with a short trailer. Get the file again, or set partialRecord=drop to leave out its last %s bytes."
                      .formatted(over));
    }
    // A header may be longer than the bytes left over, by whole records that are then bad.
    long header = shape.header() + over + (long) later.bad.length() * shape.length();
    Attempt other = failed.with("headerBytes", header);
    Outcome behind = trials.run(other);
    if (!asGiven.bad.isEmpty()
        && later.bad.length() * 4 < later.records
        && behind.reads()
        && !behind.startsBlank
        && new OtherLength(other, behind, trials).isConfirmed()) {
      return Optional.of(
          "its records start after %s bytes. If those are a header, set headerBytes=%<s to leave them out."
              .formatted(header));
    }
    return periods(trials, failed).stream()
        .limit(1)
        .filter(period -> period == shape.length())
        .findFirst()
        .map(
            period ->
                "its bytes repeat every %s bytes, so that length is right. It may have a header or a trailer, or have lost bytes at its end or elsewhere. The options headerBytes, footerBytes and partialRecord leave out bytes at its ends."
                    .formatted(period));
  }
}
