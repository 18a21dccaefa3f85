package io.github.inputformats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.internal.format.wholefile.WholeFileFormat;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.layout.encode.RecordEncoder;
import io.github.inputformats.internal.layout.print.LayoutPrinter;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.Format;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each refusal's remedy, followed as the message words it, under a layout and under a copybook. */
class RemediesTest {
  private static final Format FIXED = new FixedLengthFormat();
  private static final Format VARIABLE = new VariableLengthFormat();
  private static final Format LINES = new LinesFormat();
  private static final Pattern SETTING =
      Pattern.compile("(\\w+)=(?:\"([^\"]*)\"|([\\w.*-]*[\\w*]))");

  private static final String WIDE_MARKERS =
      "Remove framing, and set extraBytes=ignore and prefix=\"marker uint64 little skip\" and recordLength=\"marker + 8\"";

  /** Two letters and two digits. */
  private static final Map.Entry<String, String> PAIR =
      Map.entry("T text(2), N zoned(2)", "01 R. 05 T PIC XX. 05 N PIC S99.");

  @TempDir Path dir;

  /** A file that is refused with this advice, and the rows that following the advice gives. */
  private record Case(
      Format format,
      Map.Entry<String, String> record,
      String name,
      byte[] bytes,
      List<Object> options,
      String advice,
      String rows) {
    @Override
    public String toString() {
      return advice;
    }
  }

  private static Case of(
      Format format, String bytes, String advice, String rows, Object... options) {
    return of(format, PAIR, bytes, advice, rows, options);
  }

  private static Case of(
      Format format,
      Map.Entry<String, String> record,
      String bytes,
      String advice,
      String rows,
      Object... options) {
    return new Case(
        format, record, "data", bytes.getBytes(ISO_8859_1), List.of(options), advice, rows);
  }

  private static Case named(String name, byte[] bytes, String advice, String rows) {
    return new Case(FIXED, PAIR, name, bytes, List.of(), advice, rows);
  }

  static Stream<Case> cases() {
    byte[] two = "ab12cd34".getBytes(UTF_8);
    String both = "[[ab, 12], [cd, 34]]";
    byte[] gzip = Samples.compress(Compression.GZIP, two);
    return Stream.of(
        of(FIXED, "ab12cd34ef5", "partialRecord=drop", both),
        of(FIXED, "xyzab12cd34", "headerBytes=3", both),
        of(FIXED, "ab12cd34\r\n", "footerBytes=2", both),
        of(FIXED, "ab12.cd34.", "recordLength=5", both),
        of(FIXED, "ab12\ncd34\n", "recordLength=5", both),
        of(FIXED, "\u00EF\u00BB\u00BFab12cd34", "headerBytes=3", both),
        of(
            VARIABLE,
            "\0\10\0\0ab12\0\10\0\0cd34\0\10\0\0ef56\0\1\0\0",
            "ignoreCorruptFiles=true",
            "[[ab, 12], [cd, 34], [ef, 56]]",
            "framing",
            "rdw"),
        of(FIXED, "ab\0\0cd34", "lowValues=null", "[[ab, null], [cd, 34]]"),
        of(
            FIXED,
            "1ab12cd34",
            "extraBytes=ignore",
            "[[ab, 12]]",
            "header",
            "n zoned(1)",
            "recordCount",
            "n"),
        of(LINES, "\u00C3\u00A912\n", "widths=bytes", "[[é, 12]]"),
        of(VARIABLE, "\0\24\0\0\0\10\0\0ab12\0\10\0\0cd34", "framing=bdw", both, "framing", "rdw"),
        of(VARIABLE, "\0\10\0\0ab12\0\10\0\0cd34", "framing=rdw", both, "framing", "bdw"),
        of(
            VARIABLE,
            "\0\0\0\4ab12\0\0\0\4",
            "byteOrder=big",
            "[[ab, 12]]",
            "framing",
            "fortran",
            "byteOrder",
            "little"),
        of(
            VARIABLE,
            "\4\0\0\0\0\0\0\0ab12\4\0\0\0\0\0\0\0",
            WIDE_MARKERS,
            "[[ab, 12]]",
            "framing",
            "fortran",
            "byteOrder",
            "little"),
        of(
            VARIABLE,
            "\0\0\0\0\0\0\0\4ab12\0\0\0\0\0\0\0\4",
            WIDE_MARKERS.replace("little", "big"),
            "[[ab, 12]]",
            "framing",
            "fortran",
            "byteOrder",
            "big"),
        named("data", gzip, "compression=gzip", both),
        named("data", Samples.zip(Map.of("a", two)), "archive=zip", both),
        named(
            "data.npz",
            Samples.zip(new TreeMap<>(Map.of("X", two, "Y", two))),
            "entryGlobFilter=X",
            both));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void theRemedyReadsTheFile(Case each) {
    Path file = Samples.write(dir, each.name(), each.bytes());
    for (List<Object> record :
        List.of(
            List.<Object>of("layout", each.record().getKey()),
            List.<Object>of("copybookText", each.record().getValue(), "encoding", "UTF-8"))) {
      Read read =
          Read.of(each.format(), Stream.concat(record.stream(), each.options().stream()).toArray());
      assertThat(following(read, each.advice(), file))
          .as("under %s", record.get(0))
          .isEqualTo(each.rows());
    }
  }

  /**
   * The rows under every {@code option=value} of the advice, which the read must be refused with.
   */
  private static String following(Read read, String advice, Path file) {
    assertThatThrownBy(() -> read.run(file))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(advice);
    Options options =
        advice.contains("Remove framing")
            ? read.options().without(VariableLengthFormat.FRAMING)
            : read.options();
    for (MatchResult setting : SETTING.matcher(advice).results().toList()) {
      options =
          options.with(
              Options.named(setting.group(1), read.format().options()).orElseThrow(),
              Objects.requireNonNullElse(setting.group(2), setting.group(3)));
    }
    return new Read(read.format(), options, read.conf(), read.blockBytes(), read.blockRecords())
        .run(file)
        .values()
        .toString();
  }

  private static Read copybook(String entries, Object... options) {
    return Read.of(
        FIXED,
        Stream.concat(
                Stream.of("copybookText", "01 R. " + entries, "encoding", "US-ASCII"),
                Stream.of(options))
            .toArray());
  }

  private Path file(String bytes) {
    return Samples.write(dir, "data", bytes.getBytes(ISO_8859_1));
  }

  @Test
  void aCopybookIsGivenClausesThatWork() {
    assertThat(
            following(
                copybook("05 T PIC XX. 05 N REDEFINES T PIC 99."),
                "clauses=\"N skip\"",
                file("ab")))
        .isEqualTo("[[ab]]");
    assertThatThrownBy(
            () ->
                copybook("05 D PIC X(8).", "clauses", "D as date 'yyyyMMdd'").run(file("99999999")))
        .hasMessageContaining("clauses=\"D null '99999999'\"");
    assertThat(
            copybook("05 D PIC X(8).", "clauses", "D as date 'yyyyMMdd' null x'3939393939393939'")
                .run(file("99999999"))
                .values())
        .hasToString("[[null]]");

    Object[] options = {"copybookText", PAIR.getValue(), "encoding", "US-ASCII"};
    StructOf onlyText = StructOf.of(new StructMember("T", ColumnType.Scalar.STRING));
    assertThatThrownBy(() -> new RecordEncoder(Records.schema(options), 4, onlyText))
        .hasMessageContaining("clauses=\"N skip\"")
        .hasMessageNotContaining("name the field _");
    assertThat(
            Records.encode(
                List.of("ab"), options[0], options[1], options[2], options[3], "clauses", "N skip"))
        .asString()
        .isEqualTo("ab0{");
  }

  @Test
  void aLayoutIsGivenChangesThatWork() {
    assertThatThrownBy(() -> Read.of(FIXED, "layout", "t text(2)").run(file("aé")))
        .hasMessageContainingAll("read the field as bytes", "As text they are 'a.'");
    assertThat(Read.of(FIXED, "layout", "t bytes(2)").run(file("aé")).firstColumn())
        .containsExactly("61e9");
    assertThatThrownBy(() -> Records.layout("layout", "n uint12 big"))
        .hasMessageContaining("uint16 bits 0-11")
        .hasMessageNotContaining("uint112");
    assertThat(Records.decode(Samples.hex("F123"), "layout", "n uint16 bits 0-11 big"))
        .containsExactly(0x123L);
    Stream.of("cfloat32", "float128", "ufloat16")
        .forEach(
            type ->
                assertThatThrownBy(() -> Records.layout("layout", "n " + type))
                    .hasMessageNotContaining("Did you mean"));
    assertThatThrownBy(() -> Records.layout("layout", "n flaot32"))
        .hasMessageContaining("Did you mean float32?");
  }

  @Test
  void unusedSlotsOfATableAreNoticedUntilOccursIsStated() {
    Read read = copybook("05 N PIC 9. 05 T PIC X(2) OCCURS 0 TO 2 DEPENDING ON N. 05 Z PIC X(2).");
    assertThat(following(read, "occurs=fixed", file("1AA  ZZ"))).isEqualTo("[[1, [AA], ZZ]]");
    // Where stale bytes read as well as stored slots do, neither value is advised.
    assertThatThrownBy(() -> read.run(file("1AAYYZZ")))
        .hasMessageContaining("The option occurs says which")
        .hasMessageNotContaining("occurs=");
    assertThat(read.with(Map.of("occurs", "variable")).run(file("1AAYYZZ")).values())
        .hasToString("[[1, [AA], YY]]");
    assertThat(read.run(file("1AAZZ  0ZZ\0\0\0\0002AABBZZ")).values())
        .hasToString("[[1, [AA], ZZ], [0, [], ZZ], [2, [AA, BB], ZZ]]");
    // With no column after the table, both readings agree.
    assertThat(
            copybook("05 N PIC 9. 05 T PIC X(2) OCCURS 0 TO 2 DEPENDING ON N. 05 FILLER PIC X.")
                .run(file("1AA???"))
                .values())
        .hasToString("[[1, [AA]]]");
  }

  @Test
  void picNUnderADoubleByteCodePageNeedsNsymbol() {
    Read read = Read.of(FIXED, "copybookText", "01 R. 05 NAME PIC N(3).", "encoding", "cp939");
    assertThat(
            following(read, "nsymbol=dbcs", Samples.write(dir, "a", Samples.hex("4565 4563 4040"))))
        .isEqualTo("[[山田]]");
    assertThat(
            following(
                read,
                "nsymbol=national",
                Samples.write(dir, "a", "山田 ".getBytes(StandardCharsets.UTF_16BE))))
        .isEqualTo("[[山田]]");
    for (String page : List.of("cp939", "cp930", "cp935", "cp937", "Shift_JIS", "GBK", "Big5")) {
      Object[] options = {
        "copybookText", "01 R. 05 NAME PIC N(3).", "encoding", page, "nsymbol", "dbcs"
      };
      byte[] mixed = "山田\u3000".getBytes(Charset.forName(page));
      byte[] stored = page.startsWith("cp") ? Arrays.copyOfRange(mixed, 1, 7) : mixed;
      assertThat(Records.encode(List.of("山田"), options)).as(page).isEqualTo(stored);
      assertThat(Records.decode(stored, "layout", LayoutPrinter.print(Records.schema(options))))
          .containsExactly("山田");
      assertThatThrownBy(() -> Records.encode(List.of("ab"), options))
          .hasMessageContaining("not in");
    }
  }

  @Test
  void cStructsAreGivenTheirPaddingAndNoBareRecordLength() {
    byte[] struct = Samples.hex("01000000 0200 AAAA 0000C03F 0400 AAAA");
    Path file = Samples.write(dir, "structs", Samples.concat(struct, struct));
    Read read =
        Read.of(FIXED, "layout", "a uint32, b uint16, c float32, d uint16", "byteOrder", "little");
    String message = catchThrowable(() -> read.run(file)).getMessage();
    assertThat(message)
        .contains("structs: its fields are padded")
        .doesNotContain("recordLength=16");
    assertThat(
            following(
                read, SETTING.matcher(message).results().findFirst().orElseThrow().group(), file))
        .isEqualTo("[[1, 2, 1.5, 4], [1, 2, 1.5, 4]]");
  }

  @Test
  void noRemedyIsOfferedThatCannotHelp() throws IOException {
    assertThatThrownBy(
            () -> Read.of(FIXED, "layout", "t text(2)", "footer", "n number(2)").run(file("abc?")))
        .hasMessageContainingAll("footer", "may be cut")
        .satisfies(
            failure ->
                assertThat(ExceptionUtils.getStackTrace(failure)).doesNotContain("PERMISSIVE"));
    Stream.of("header", "footer")
        .forEach(
            edge -> {
              assertThatThrownBy(
                      () -> Read.of(VARIABLE, "framing", "bdw", edge, "k text(1)").run(file("")))
                  .hasMessageContainingAll("Option " + edge, "record type");
              assertThatThrownBy(() -> Read.of(LINES, edge, "true").run(file("")))
                  .hasMessageContainingAll("Option " + edge, edge + "Lines=1")
                  .hasMessageNotContaining("Layout error");
            });
    Path huge = Samples.sparse(dir, "huge", new byte[0], 3L << 30);
    Stream.of(
            Read.of(new WholeFileFormat()), Read.of(new WholeFileFormat(), "maxRecordBytes", "1m"))
        .forEach(
            read ->
                assertThatThrownBy(() -> read.run(huge))
                    .hasMessageContaining("read it in parts")
                    .hasMessageNotContaining("raise maxRecordBytes"));
    assertThat(
            Read.of(FIXED, "recordLength", "1k")
                .run(Samples.write(dir, "k", new byte[2048]))
                .rows())
        .hasSize(2);
  }
}
