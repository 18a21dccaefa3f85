package io.github.inputformats.internal.format.frame;

import static java.util.stream.Collectors.joining;

import io.github.inputformats.internal.layout.field.Endian;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A common way to frame records, and the options of {@code variablelength} that read it. Error
 * messages and format guesses try these framings on a file.
 *
 * @param isChecked whether a frame repeats or checksums its length, so that a match is not chance
 */
public record KnownFraming(
    Map<String, String> options, Supplier<FrameParser> parser, boolean isChecked) {
  public static final KnownFraming BLOCKS = named("bdw", BlockDescriptors::new, true);
  public static final KnownFraming DESCRIPTORS = named("rdw", RecordDescriptors::new, false);

  /** GnuCOBOL's descriptor, which does not count itself. */
  public static final KnownFraming BIG_ENDIAN_WORDS = halfWord(Endian.BIG, 0, 0);

  /** The descriptor word that Cobrix reads by default. */
  public static final KnownFraming LITTLE_ENDIAN_WORDS = halfWord(Endian.LITTLE, Short.BYTES, 0);

  /** The usual framings, the likeliest first. If two fit a file, the earlier one is chosen. */
  public static final List<KnownFraming> ALL = all();

  /** Framings whose prefix is only a length. Other data often matches these by chance. */
  public static final List<KnownFraming> BARE =
      Stream.of(Integer.BYTES, Short.BYTES)
          .flatMap(
              width ->
                  Stream.of(Endian.values())
                      .flatMap(
                          order -> Stream.of(bare(order, width, 0), bare(order, width, width))))
          .toList();

  public static final KnownFraming VARINTS = named("varint", VarintLengths::new, false);

  private static List<KnownFraming> all() {
    List<KnownFraming> all =
        new ArrayList<>(
            List.of(BLOCKS, DESCRIPTORS, named("tfrecord", TensorFlowRecords::new, true)));
    for (Endian order : Endian.values()) {
      all.add(
          new KnownFraming(
              inOrder("framing", "fortran", "byteOrder", order.word()),
              () -> new FortranMarkers(order),
              true));
      all.add(wideMarkers(order));
    }
    for (Endian order : Endian.values()) {
      for (int own : new int[] {0, RecordDescriptors.WORD}) {
        all.add(halfWord(order, 0, own));
        all.add(halfWord(order, Short.BYTES, own));
      }
    }
    return List.copyOf(all);
  }

  private static KnownFraming named(
      String framing, Supplier<FrameParser> parser, boolean isChecked) {
    return new KnownFraming(Map.of("framing", framing), parser, isChecked);
  }

  /** Older 64-bit compilers wrote Fortran's markers in 8 bytes. */
  private static KnownFraming wideMarkers(Endian order) {
    return new KnownFraming(
        inOrder("prefix", "marker uint64 " + order.word() + " skip", "recordLength", "marker + 8"),
        () -> new WideFortranMarkers(order.byteOrder()),
        true);
  }

  private static KnownFraming halfWord(Endian order, int offset, int ownBytes) {
    String length = "n uint16 " + order.word() + " skip";
    return new KnownFraming(
        inOrder(
            "prefix",
            offset == 0 ? length + ", _ bytes(2)" : "_ bytes(2), " + length,
            "recordLength",
            ownBytes == 0 ? "n" : "n - " + ownBytes),
        () -> new PlainLengths(RecordDescriptors.WORD, offset, Short.BYTES, order, ownBytes),
        false);
  }

  private static KnownFraming bare(Endian order, int width, int ownBytes) {
    return new KnownFraming(
        inOrder(
            "prefix",
            "n uint" + Byte.SIZE * width + " " + order.word() + " skip",
            "recordLength",
            ownBytes == 0 ? "n" : "n - " + ownBytes),
        () -> new PlainLengths(width, 0, width, order, ownBytes),
        false);
  }

  private static Map<String, String> inOrder(
      String firstKey, String first, String secondKey, String second) {
    Map<String, String> options = new LinkedHashMap<>();
    options.put(firstKey, first);
    options.put(secondKey, second);
    return Collections.unmodifiableMap(options);
  }

  public FrameChain walk(byte[] sample, int from, int to) {
    return FrameChain.walk(parser.get(), sample, from, to);
  }

  /** The options as text for an error message. */
  public String settings() {
    return options.entrySet().stream()
        .map(
            option ->
                option.getKey()
                    + "="
                    + (option.getValue().contains(" ")
                        ? "\"" + option.getValue() + "\""
                        : option.getValue()))
        .collect(joining(" and "));
  }

  /** Whether a layout must pass over the end of each record, which holds its length again. */
  public boolean leavesMarker() {
    return parser.get() instanceof WideFortranMarkers;
  }
}
