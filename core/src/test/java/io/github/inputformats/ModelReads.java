package io.github.inputformats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.inputformats.error.InputException;
import io.github.inputformats.fixedlength.Description;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.format.nline.NLineFormat;
import io.github.inputformats.internal.format.record.SingleRecords;
import io.github.inputformats.internal.format.sequencefile.SequenceFileFormat;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.internal.inspect.DescribedField;
import io.github.inputformats.internal.inspect.Describer;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.Format;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.model.Draw;
import io.github.inputformats.model.Meaning;
import io.github.inputformats.model.Meaning.Verdict;
import io.github.inputformats.testing.Frames;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;

/** Compares each way of reading a draw's records with the model. */
record ModelReads(Draw draw, Path dir, Map<String, Integer> met) {
  private static final int RECORDS = 10;

  /** A record, and what it means. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Case(byte[] bytes, Meaning meaning) {
    boolean isGood() {
      return meaning.verdict() == Verdict.GOOD;
    }

    @Override
    public String toString() {
      return HexFormat.of().formatHex(bytes) + " " + meaning;
    }
  }

  private void meet(Object outcome) {
    met.merge(outcome.toString(), 1, Integer::sum);
  }

  private List<Case> cases(Draw.Framing framing, Function<byte[], byte[]> change) {
    return Stream.generate(() -> change.apply(draw.record()))
        .limit(RECORDS)
        .map(bytes -> new Case(bytes, draw.meaning(bytes, framing)))
        .filter(each -> each.meaning().verdict() != Verdict.UNKNOWN)
        .toList();
  }

  private List<Case> someChanged(Draw.Framing framing) {
    return cases(framing, bytes -> draw.random().nextInt(3) == 0 ? bytes : draw.changed(bytes));
  }

  private static Map<String, String> with(Map<String, String> options, Object... more) {
    Map<String, String> all = new LinkedHashMap<>(options);
    for (int i = 0; i < more.length; i += 2) {
      all.put((String) more[i], more[i + 1].toString());
    }
    return all;
  }

  /** Reads as {@code from_record} does. */
  void checkSingleRecords() {
    checkSingleRecords(draw.options(), Draw.Framing.OWN_LENGTH);
    if (draw.isTextual()) {
      checkSingleRecords(draw.options(), Draw.Framing.LINE);
    }
  }

  private void checkSingleRecords(Map<String, String> options, Draw.Framing framing) {
    boolean isText = framing == Draw.Framing.LINE;
    SingleRecords.Decoder lenient = decoder(with(options, "mode", "PERMISSIVE"), isText);
    SingleRecords.Decoder strict = decoder(with(options, "redact", true), isText);
    for (Case each :
        Stream.generate(() -> someChanged(framing)).limit(4).flatMap(List::stream).toList()) {
      meet(each.meaning().verdict());
      lenient.decode(each.bytes(), 0, each.bytes().length);
      checkRow(
          each,
          each.meaning().row(),
          lenient.values().stream().map(column -> Read.plain(column.value(0))).toList());
      checkFailure(!each.isGood(), each, () -> strict.decode(each.bytes(), 0, each.bytes().length));
    }
  }

  static SingleRecords.Decoder decoder(Map<String, String> options, boolean isText) {
    Options parsed =
        Options.parse(options, isText ? SingleRecords.TEXT_OPTIONS : SingleRecords.BYTES_OPTIONS);
    return SingleRecords.of(parsed, isText, "from_record", new Storage(Read.CONF)).decoder();
  }

  /** The row's last value is null unless the record is bad. */
  private static void checkRow(Case each, Map<String, Object> expected, List<Object> row) {
    Object report = row.get(row.size() - 1);
    assertThat(report == null).as("%s is good, in %s", each, row).isEqualTo(each.isGood());
    if (each.isGood()) {
      assertThat(row.subList(0, row.size() - 1))
          .as("%s", each)
          .hasToString(expected.values().toString());
    }
  }

  private static void checkFailure(boolean fails, Object what, Runnable read) {
    Throwable failure = catchThrowable(read::run);
    assertThat(failure != null).as("%s fails: %s", what, failure).isEqualTo(fails);
    if (fails) {
      assertThat(failure).isInstanceOf(InputException.class).hasMessageContaining("offset");
      assertRedacted(failure);
    }
  }

  /** Looks for bytes in hex, and for the letters and numbers that the samples hold. */
  static void assertRedacted(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      assertThat(
              cause
                  .getMessage()
                  .replaceAll("file:\\S+|offset \\d+|F\\d+|expected '.*?'( or '\\d+')?", ""))
          .doesNotContainPattern(
              "\\b(?!DE)[0-9A-F]{2} [0-9A-F]{2}\\b|bytes [0-9A-F]{2}\\b|x'\\w|'[d-wQ ]+'|417|4\\.17|2027|Qu");
    }
  }

  void checkFiles() {
    List<Case> cases = someChanged(Draw.Framing.OWN_LENGTH);
    checkFramed(cases);
    checkFixed();
    List<Case> whole =
        cases(Draw.Framing.OWN_LENGTH, bytes -> bytes).stream()
            .filter(each -> each.isGood() && each.meaning().hasKnownType())
            .toList();
    if (!draw.options().toString().matches("(?s).*[(\\[]\\*.*")) {
      checkFile(
          "layout", whole, joined(whole, ""), new VariableLengthFormat(), "framing", "layout");
    }
    if (draw.isTextual()) {
      List<Case> lines = someChanged(Draw.Framing.LINE);
      byte[] file = joined(lines, draw.random().nextBoolean() ? "\n" : "\r\n");
      checkFile("lines", lines, file, new LinesFormat());
      checkFile("nline", lines, file, new NLineFormat(), "linesPerPartition", 3);
    }
  }

  private void checkFramed(List<Case> cases) {
    List<byte[]> records = cases.stream().map(Case::bytes).toList();
    Format format = new VariableLengthFormat();
    int segment = 3 + draw.random().nextInt(60);
    switch (draw.random().nextInt(6)) {
      case 0 -> checkFile("rdw", cases, Frames.rdw(records, segment), format, "framing", "rdw");
      case 1 -> checkFile("bdw", cases, Frames.bdw(records, segment, 3), format, "framing", "bdw");
      case 2 ->
          checkFile(
              "fortran",
              cases,
              Frames.fortran(records),
              format,
              "framing",
              "fortran",
              "byteOrder",
              "big");
      case 3 -> checkFile("varint", cases, Frames.varint(records), format, "framing", "varint");
      case 4 ->
          checkFile("tfrecord", cases, Frames.tfrecord(records), format, "framing", "tfrecord");
      default ->
          checkFile(
              "prefix",
              cases,
              Frames.shortPrefix(records),
              format,
              "prefix",
              "n uint16 big skip",
              "recordLength",
              "n");
    }
  }

  /** Blanks fill each record to one length, so the rule for a length of its own gives the same. */
  private void checkFixed() {
    List<byte[]> records = Stream.generate(draw::record).limit(RECORDS).toList();
    int length =
        draw.fullLength() >= 0
            ? draw.fullLength()
            : 300 + records.stream().mapToInt(each -> each.length).max().orElseThrow();
    List<byte[]> left = new ArrayList<>(records);
    List<Case> cases =
        cases(Draw.Framing.OWN_LENGTH, any -> draw.padded(left.remove(0), length, ' '));
    checkFile(
        "fixedlength", cases, joined(cases, ""), new FixedLengthFormat(), "recordLength", length);
    if (!cases.isEmpty() && draw.fullLength() >= 0 && draw.random().nextInt(4) == 0) {
      byte[] file =
          Samples.sequenceFile(
              Compression.NONE,
              SequenceFile.CompressionType.NONE,
              3,
              Collections.nCopies(cases.size(), NullWritable.get()),
              cases.stream().map(each -> new BytesWritable(each.bytes())).toList());
      checkFile("sequencefile", cases, file, new SequenceFileFormat(), "recordLength", length);
    }
  }

  private byte[] joined(List<Case> cases, String end) {
    return Samples.concat(
        cases.stream()
            .map(each -> Samples.concat(each.bytes(), end.getBytes(draw.charset())))
            .toArray(byte[][]::new));
  }

  private void checkFile(
      String kind, List<Case> cases, byte[] content, Format format, Object... more) {
    if (cases.isEmpty()) {
      return;
    }
    meet(kind);
    Path file = Samples.write(dir, "drawn", content);
    Read read =
        Read.of(
                format,
                with(with(draw.options(), more), "redact", true).entrySet().stream()
                    .flatMap(option -> Stream.of(option.getKey(), option.getValue()))
                    .toArray())
            .with(
                ReadOptions.MAX_PARTITION_BYTES,
                1 + content.length / (1 + draw.random().nextInt(6)))
            .inBlocksOf(1 + draw.random().nextInt(content.length));
    List<List<Object>> rows = read.with(LayoutOptions.MODE, "PERMISSIVE").run(file).values();
    assertThat(rows).as(kind).hasSameSizeAs(cases);
    int key = kind.equals("sequencefile") ? 1 : 0;
    IntStream.range(0, rows.size())
        .forEach(
            i ->
                checkRow(
                    cases.get(i),
                    cases.get(i).meaning().row(),
                    rows.get(i).subList(key, rows.get(i).size())));
    long good = cases.stream().filter(Case::isGood).count();
    assertThat(
            read.with(LayoutOptions.MODE, "DROPMALFORMED")
                .run(all -> StructOf.of(), () -> {}, file)
                .rows())
        .as("%s of %s", kind, cases)
        .hasSize((int) good);
    checkFailure(good < cases.size(), kind + cases, () -> read.run(file));
    boolean ownLengths = !kind.equals("fixedlength") && !kind.equals("sequencefile");
    if (ownLengths
        && cases.stream().anyMatch(each -> each.meaning().verdict() == Verdict.BAD_SHAPE)) {
      checkFailure(
          true, "a count of " + kind + cases, () -> read.run(all -> StructOf.of(), () -> {}, file));
    }
  }

  void checkDescription() {
    List<Case> cases = someChanged(Draw.Framing.OWN_LENGTH);
    if (cases.isEmpty()) {
      return;
    }
    Map<String, String> options =
        with(draw.options(), "prefix", "n uint16 big skip", "recordLength", "n");
    Path file =
        Samples.write(dir, "drawn", Frames.shortPrefix(cases.stream().map(Case::bytes).toList()));
    List<DescribedField> shown =
        Describer.of(Options.parse(options, Describer.OPTIONS), Read.CONF)
            .records(file.toString(), RECORDS);
    for (int i = 0; i < cases.size(); i++) {
      int record = i;
      checkShown(
          cases.get(i),
          shown.stream().filter(row -> Objects.equals(row.record(), record)).toList());
    }
    String layout;
    try {
      layout = Description.of(options, Read.CONF).asLayout().orElse(null);
    } catch (InputException unprintable) {
      assertThat(unprintable).hasMessageStartingWith("A layout cannot");
      return;
    }
    if (layout != null) {
      checkPrinted(layout, cases);
    }
  }

  private void checkShown(Case each, List<DescribedField> shown) {
    meet("described");
    assertThat(shown.stream().allMatch(row -> row.problem() == null))
        .as("%s is good, in %s", each, shown)
        .isEqualTo(each.isGood());
    Map<String, String> expected = new LinkedHashMap<>();
    flatten("", each.meaning().row(), expected);
    Map<String, String> found = new LinkedHashMap<>();
    shown.stream()
        .filter(row -> row.value() != null && !row.type().startsWith("array"))
        .forEach(
            row ->
                found.put(
                    row.field(),
                    row.type().equals("binary")
                        ? row.hex().replace(" ", "").toLowerCase()
                        : row.value()));
    if (each.isGood()) {
      assertThat(found).as("%s", each).isEqualTo(expected);
    }
  }

  private static void flatten(String path, Object value, Map<String, String> flat) {
    if (value instanceof Map<?, ?> members) {
      members.forEach(
          (name, member) -> flatten((path.isEmpty() ? "" : path + ".") + name, member, flat));
    } else if (value instanceof List<?> elements) {
      // describe shows an array's first three elements.
      IntStream.range(0, Math.min(3, elements.size()))
          .forEach(i -> flatten(path + "[" + i + "]", elements.get(i), flat));
    } else if (value != null) {
      flat.put(path, value.toString());
    }
  }

  /** A printed layout has no largest counts, so only whole records are compared. */
  private void checkPrinted(String layout, List<Case> cases) {
    meet("printed");
    SingleRecords.Decoder printed =
        decoder(
            Map.of(
                "layout",
                layout,
                "encoding",
                draw.encoding(),
                "mode",
                "PERMISSIVE",
                "extraBytes",
                "ignore",
                "varchar",
                "fixed"),
            false);
    for (Case each : cases.stream().filter(Case::isGood).toList()) {
      printed.decode(each.bytes(), 0, each.bytes().length);
      List<Object> row =
          printed.values().stream().map(column -> Read.plain(column.value(0))).toList();
      assertThat(row.subList(0, row.size() - 1))
          .as("%s under %s", each, layout)
          .hasToString(each.meaning().row().values().toString());
    }
  }
}
