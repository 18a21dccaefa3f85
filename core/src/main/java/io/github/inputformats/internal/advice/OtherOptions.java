package io.github.inputformats.internal.advice;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.layout.FieldBounds;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.RecordSchema.Rule;
import io.github.inputformats.internal.symptom.Symptom;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The remedies that change how a record's fields are read, and not how records are found. */
record OtherOptions(Attempt failed, Outcome asGiven, Trials trials, Symptom symptom) {
  Stream<Remedy> remedies() {
    RecordSchema schema = asGiven.schema;
    if (schema == null) {
      return byteOrder();
    }
    return Stream.of(
            byteOrder(),
            schema.has(Rule.FROM_COPYBOOK) ? occurs() : alignment(schema.layout().width()),
            // Short texts fit many layouts, so this is tried only where the reader has suspected
            // it.
            symptom.problem().contains("varchar") ? varchar() : Stream.<Remedy>empty(),
            encoding(),
            lowValues())
        .flatMap(Function.identity());
  }

  private Stream<Remedy> tried(String cause, String key, String value, Predicate<Outcome> test) {
    return Remedy.tried(cause, failed, failed.with(key, value), trials, test);
  }

  private Stream<Remedy> byteOrder() {
    return Stream.of("little", "big").flatMap(this::byteOrder);
  }

  /** The option also turns the records' own numbers, which may be right as they are. */
  private Stream<Remedy> byteOrder(String order) {
    String onlyThere =
        "only its header or prefix is %s-endian, put %<s after the types of those fields"
            .formatted(order);
    boolean hasOtherNumbers =
        asGiven.schema != null && !(failed.get("header") + failed.get("prefix")).isEmpty();
    return tried(
            "its numbers are %s-endian.".formatted(order),
            "byteOrder",
            order,
            other -> other.reads() && (other.inexact == 0 || asGiven.isBroken))
        .map(
            found -> {
              if (hasOtherNumbers
                  && asGiven.hasOnlyGoodRecords()
                  && found.outcome().oddness() > asGiven.oddness() + 1) {
                return new Remedy("since " + onlyThere + ".", found.outcome());
              }
              return hasOtherNumbers
                  ? new Remedy(found.advice() + " If " + onlyThere + " instead.", found.outcome())
                  : found;
            });
  }

  /** Stale bytes can read as well as stored slots do, so the slots must give better values. */
  private Stream<Remedy> occurs() {
    if (failed.get("occurs").equalsIgnoreCase("fixed")) {
      return tried(
          "the unused slots of its tables are not stored.",
          "occurs",
          "variable",
          other -> other.explainsAll() && isBetter(other, asGiven));
    }
    Attempt lenient =
        failed
            .with("occurs", "variable")
            .with(
                failed.is(Attempt.LINES) ? "extraText" : "extraBytes",
                failed.is(Attempt.FIXED) ? "" : "ignore");
    return tried(
        "every slot of its tables is stored.",
        "occurs",
        "fixed",
        other -> other.explainsAll() && isBetter(other, trials.run(lenient)));
  }

  private static boolean isBetter(Outcome one, Outcome other) {
    return !other.reads() || one.filled > other.filled;
  }

  /** A field that has no valid number in any record may just lie at the wrong place. */
  private Stream<Remedy> lowValues() {
    return tried(
        "some of its numbers are LOW-VALUES or HIGH-VALUES, which can be read as null.",
        "lowValues",
        "null",
        other ->
            other.explainsAll()
                && asGiven.bad.cardinality() < asGiven.records
                && hasTheRightLength(other));
  }

  private Stream<Remedy> varchar() {
    return Stream.concat(
        tried(
            "it stores only the used part of each text with a limit.",
            "varchar",
            "variable",
            Outcome::explainsAll),
        tried(
            "it stores the whole of each text with a limit.",
            "varchar",
            "fixed",
            Outcome::explainsAll));
  }

  private Stream<Remedy> alignment(int width) {
    return Stream.of("c", "4", "2", "")
        .flatMap(
            align ->
                tried(
                    align.isEmpty()
                        ? "its fields have no padding between them."
                        : "its fields are padded as in a C struct, unless the layout has one too narrow.",
                    "align",
                    align,
                    other ->
                        other.explainsAll()
                            && (align.equals("c") || other.hasOnlyModestValues())
                            && isPaddedSo(other, width)))
        .limit(1);
  }

  /** A field that the layout lacks can give a record the same length, but its bytes would vary. */
  private boolean isPaddedSo(Outcome other, int failedWidth) {
    Layout layout = requireNonNull(other.schema).layout();
    if (layout.width() == failedWidth || layout.root().varies() || other.records < 2) {
      return false;
    }
    FieldBounds fields = new FieldBounds(layout, layout.width());
    byte[] first = other.stored.get(0);
    return IntStream.range(0, layout.width())
            .filter(at -> !fields.isCovered(at))
            .allMatch(at -> other.stored.stream().allMatch(record -> record[at] == first[at]))
        && hasTheRightLength(other);
  }

  private boolean hasTheRightLength(Outcome other) {
    return !failed.is(Attempt.FIXED) || OtherLength.agrees(trials, failed, other.lengths.getMax());
  }

  private Stream<Remedy> encoding() {
    Predicate<Outcome> holdsWords = other -> other.reads() && other.holdsWords();
    Stream<Remedy> ebcdic =
        tried(
                "its text is EBCDIC. Other code pages than cp037 differ in some signs and accents.",
                "encoding",
                "cp037",
                holdsWords)
            .map(
                found ->
                    found.outcome().isAlikeInEbcdicPages()
                        ? found
                        : unknownPage("EBCDIC", "cp037, cp500 or cp1047", found));
    Stream<Remedy> western =
        tried("", "encoding", "windows-1252", holdsWords)
            .map(
                found ->
                    unknownPage("in a code page of one byte a character", "windows-1252", found));
    return Stream.of(
            tried("its text is ASCII or UTF-8.", "encoding", "UTF-8", holdsWords), ebcdic, western)
        .flatMap(Function.identity())
        .limit(1);
  }

  private static Remedy unknownPage(String family, String examples, Remedy tried) {
    return new Remedy(
        "its text is %s, but its bytes cannot show which code page it has. Ask its sender, and set encoding to that, such as %s."
            .formatted(family, examples),
        tried.outcome());
  }
}
