package io.github.inputformats.internal.advice;

import io.github.inputformats.internal.format.frame.Chain;
import io.github.inputformats.internal.format.frame.KnownFraming;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.RecordSchema.Rule;
import io.github.inputformats.internal.layout.print.LayoutPrinter;
import io.github.inputformats.internal.symptom.Symptom;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The remedies that find a file's records in another way. */
record OtherFraming(Attempt failed, Outcome asGiven, Trials trials) {
  private static final String BEHIND_LENGTHS =
      "each of its records has a length before it, in another form than the options say.";

  Stream<Remedy> remedies() {
    if (failed.is(Attempt.VARIABLE)
        && !asGiven.isBroken
        && !failed.get("framing").equalsIgnoreCase("layout")) {
      return blocksOfFixedRecords(failed);
    }
    byte[] sample =
        trials.sampleBetween(
            OtherLength.constant(failed, "headerBytes"),
            OtherLength.constant(failed, "footerBytes"));
    List<Chain> all = Chain.in(sample, trials.isWhole());
    // A descriptor word is also a length of two bytes before a record that starts with zeros.
    boolean hasDescriptors =
        all.stream().anyMatch(chain -> chain.framing().equals(KnownFraming.DESCRIPTORS));
    List<Chain> chains =
        all.stream()
            .filter(chain -> !hasDescriptors || !KnownFraming.BARE.contains(chain.framing()))
            .toList();
    // Only fixedlength takes a count of records.
    if (!failed.get("recordCount").isEmpty()) {
      return Stream.empty();
    }
    Stream<Supplier<Stream<Remedy>>> kinds =
        Stream.of(
            () ->
                chains.stream()
                    .flatMap(
                        chain -> underLayout(chain, chain.convinces(sample, trials.isWhole()))),
            () -> chains.stream().limit(1).flatMap(chain -> blocksOfFixedRecords(framed(chain))),
            () ->
                chains.stream()
                    .filter(chain -> chain.varies() && chain.convinces(sample, trials.isWhole()))
                    .flatMap(this::despiteLayout),
            this::withNoLengths);
    return kinds.map(kind -> kind.get().findFirst()).flatMap(Optional::stream).limit(1);
  }

  private Attempt framed(Chain chain) {
    Attempt other = failed.framed(Attempt.VARIABLE, chain.framing().options());
    return asGiven.schema != null && chain.framing().leavesMarker()
        ? other.with("extraBytes", "ignore")
        : other;
  }

  private Stream<Remedy> underLayout(Chain chain, boolean convinces) {
    boolean isSure = convinces && (chain.varies() || chain.framing().isChecked());
    if (asGiven.schema == null && !convinces) {
      return Stream.empty();
    }
    return Remedy.tried(
        chain.framing().leavesMarker()
            ? "its records lie between lengths of 8 bytes, and the layout must pass over the second."
            : BEHIND_LENGTHS,
        failed,
        framed(chain),
        trials,
        other ->
            chain.framing().leavesMarker()
                ? leavesOnlyTheMarker(other)
                : other.explainsAll() || (other.reads() && isSure));
  }

  private static boolean leavesOnlyTheMarker(Outcome outcome) {
    return outcome.reads()
        && (outcome.schema == null
            || outcome.lengths.getMax() == outcome.schema.layout().width() + Long.BYTES);
  }

  /** The lengths are right, though the layout does not suit the records either. */
  private Stream<Remedy> despiteLayout(Chain chain) {
    return Remedy.tried(
        BEHIND_LENGTHS,
        failed,
        framed(chain),
        trials,
        other -> asGiven.isBroken && !other.isBroken && !chain.framing().leavesMarker());
  }

  /** Blocks whose records have one size, and no descriptors of their own. */
  private Stream<Remedy> blocksOfFixedRecords(Attempt asBlocks) {
    Outcome blocks = trials.run(asBlocks);
    RecordSchema schema = blocks.schema;
    if (schema == null
        || blocks.isBroken
        || schema.layout().root().varies()
        || !holdsWholeRecords(blocks, schema.layout().width())) {
      return Stream.empty();
    }
    Attempt asArrays = asBlocks;
    for (String key :
        List.of("copybookText", "clauses", "dtype", "occurs", "floatFormat", "nsymbol", "align")) {
      asArrays = asArrays.with(key, "");
    }
    Outcome outcome =
        trials.run(
            asArrays.with("layout", "records struct<" + LayoutPrinter.print(schema) + ">[*]"));
    String steps = asBlocks.equals(failed) ? "" : asBlocks.stepsFrom(failed);
    String advice =
        Symptom.sentences(
            "it is blocks of several records of one size, with a length before each block only, unless the layout lacks most of its fields.",
            steps,
            "Put the layout's fields inside `records struct<...>[*]`, and select inline(records).",
            schema.has(Rule.FROM_COPYBOOK) ? "Format describe prints a copybook as a layout." : "");
    return outcome.reads() ? Stream.of(new Remedy(advice, outcome)) : Stream.empty();
  }

  /**
   * Records of twice the layout's width may just have fields that it lacks, so the blocks must be
   * larger or differ.
   */
  private static boolean holdsWholeRecords(Outcome blocks, int width) {
    return blocks.stored.stream().allMatch(block -> block.length % width == 0)
        && blocks.lengths.getMax()
            > width * (blocks.lengths.getMin() < blocks.lengths.getMax() ? 1 : 2);
  }

  private Stream<Remedy> withNoLengths() {
    RecordSchema schema = asGiven.schema;
    if (schema == null) {
      return Stream.empty();
    }
    Stream<Remedy> lines =
        Remedy.tried(
            "it is lines of text.",
            failed,
            failed.framed(Attempt.LINES, Map.of()),
            trials,
            other ->
                !failed.is(Attempt.LINES)
                    && other.reads()
                    && other.records > 1
                    && other.holdsWords());
    Stream<Remedy> byLayout =
        Remedy.tried(
            "each of its records ends with its last field, and has no length before it.",
            failed,
            failed.framed(Attempt.VARIABLE, Map.of("framing", "layout")),
            trials,
            other ->
                schema.layout().root().varies()
                    && other.reads()
                    && other.lengths.getMin() < schema.layout().width()
                    && other.holdsWords());
    Attempt plain = failed.framed(Attempt.FIXED, Map.of());
    Stream<Remedy> fixed =
        Remedy.tried(
            "its records have one size, with nothing between them.",
            failed,
            plain,
            trials,
            other ->
                !failed.is(Attempt.FIXED)
                    && other.reads()
                    && new OtherLength(plain, other, trials).isConfirmed());
    return Stream.of(lines, byLayout, fixed).flatMap(Function.identity());
  }
}
