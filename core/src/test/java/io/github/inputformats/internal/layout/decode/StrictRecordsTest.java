package io.github.inputformats.internal.layout.decode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.RecordLength;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.record.RecordCodec;
import io.github.inputformats.testing.Frames;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A record is what its type says: its length, its nulls, its counts and its texts in use. */
class StrictRecordsTest {
  private static final Charset EBCDIC = Charset.forName("cp037");
  private static final String FEES =
      "01 R. 05 K PIC X. 05 D. 10 N PIC 9. 10 FEE PIC 999 OCCURS 0 TO 3 DEPENDING ON N. 05 H REDEFINES D PIC X(10).";
  private static final String VARCHAR =
      "01 R. 05 V. 49 LEN PIC S9(4) COMP. 49 TXT PIC X(6). 05 XX PIC XX.";

  @TempDir Path dir;

  private static RecordCodec codec(String... options) {
    Map<String, String> given = new HashMap<>(Map.of("encoding", "cp037"));
    for (int i = 0; i < options.length; i += 2) {
      given.put(options[i], options[i + 1]);
    }
    return new RecordCodec(given, Read.CONF);
  }

  private static byte[] ebcdic(String text) {
    return text.getBytes(EBCDIC);
  }

  private static byte[] counted(int length, String text) {
    return Samples.concat(new byte[] {0, (byte) length}, ebcdic(text));
  }

  @Test
  void bytesPastTheRecordsOwnTypeAreBadUnlessBlankOrAtTheFullLength() {
    String[] options = {"copybookText", FEES, "clauses", "D when K = 'D', H when K = 'H'"};
    assertThatThrownBy(() -> codec(options).decode(ebcdic("D1100200")))
        .hasMessageContainingAll("offset 5", "F2 F0 F0", "record's type");
    for (String good :
        List.of("D1100", "D1100  ", "D1100000", "D1100\0", "D1100200300", "D1100        ")) {
      assertThat(codec(options).decode(ebcdic(good)))
          .hasToString("{K=D, D={N=1, FEE=[100]}, H=null}");
    }
    assertThat(
            codec("copybookText", FEES, "clauses", options[3], "extraBytes", "ignore")
                .decode(ebcdic("D1100200")))
        .hasToString("{K=D, D={N=1, FEE=[100]}, H=null}");
  }

  @Test
  void storedSlotsAreNotTakenForStaleBytes() {
    String copybook =
        "01 R. 05 N PIC 9. 05 T PIC XX OCCURS 0 TO 3 DEPENDING ON N. 05 NAME PIC X(4).";
    assertThatThrownBy(() -> codec("copybookText", copybook).decode(ebcdic("1aa    NAME")))
        .hasMessageContaining("option occurs");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "a text(1), eor text(1) expect 'X' | a | field eor | has expect",
        "a text(1), _ text(1) expect 'X' | a | field _ | has expect",
        "a text(1), s struct<b text(1), c text(1) expect 'X'> | a | field s.c | has expect",
        "a text(1), amount number(3) not null | a | field amount | has not null",
        "a number(2) not null, b text(1) | \"  b\" | field a | add a null clause",
        "s struct<a number(1), b number(1)>[2] not null | \"123 \" | field s.b | has not null",
        "n number(1), a text(1)[n] not null | \" \" | field a | its count is null",
        "d text(8) as date 'yyyyMMdd' null 0 not null | \"        \" | field d | has not null",
        "n uint64 little, a int8[2] limit n | \"\u009f\u009f\u009f\u009f\u009f\u009f\u009f\u009fab\" | field n | not a count"
      })
  void aBadFieldIsNamed(String layout, String record, String field, String problem) {
    assertThatThrownBy(() -> codec("layout", layout).decode(ebcdic(record)))
        .hasMessageContainingAll(field, problem);
  }

  @Test
  void aCountAndAFilterNoticeANullThatTheyDoNotSelect() {
    Path file = Samples.write(dir, "a", Frames.rdw(List.of(ebcdic("a12"), ebcdic("b")), 99));
    Read read =
        Read.of(
            new VariableLengthFormat(),
            "framing",
            "rdw",
            "encoding",
            "cp037",
            "copybookText",
            "01 PAY-REC. 05 K PIC X. 05 AMOUNT PIC 99. 05 FILLER PIC X.",
            "clauses",
            "PAY_REC not null");
    assertThatThrownBy(() -> read.run(all -> StructOf.of(), () -> {}, file))
        .hasMessageContainingAll("field AMOUNT", "offset 12", "not null");
  }

  @Test
  void notNullAllowsTheNullsOfAClauseAndRefusesTheOthersInAWrite() {
    RecordCodec codec =
        codec(
            "layout",
            "k text(1), a number(2) null 99 not null, b number(2) when k = 'b' not null",
            "writeNulls",
            "initial");
    assertThat(codec.decode(ebcdic("a99"))).hasToString("{k=a, a=null, b=null}");
    assertThat(codec.encode(Map.of("k", "a"))).isEqualTo(ebcdic("a99"));
    assertThatThrownBy(() -> codec.encode(Map.of("k", "b")))
        .hasMessageContainingAll("field b", "not null");
    assertThatThrownBy(() -> codec("layout", "a number(2) not null").encode(Map.of()))
        .hasMessageContaining("Cannot write null to field a: the field has not null");
  }

  @Test
  void laterFieldsMoveWithOnlyWhen() {
    for (RecordCodec codec :
        List.of(
            codec("layout", "F text(1), X number(3) only when F = 'Y', Z text(2)"),
            codec(
                "copybookText",
                "01 R. 05 F PIC X. 88 HAS-X VALUE 'Y'. 05 X PIC 999. 05 Z PIC XX.",
                "clauses",
                "X only when HAS_X not null"))) {
      assertThat(codec.decode(ebcdic("Y123zz"))).hasToString("{F=Y, X=123, Z=zz}");
      assertThat(codec.decode(ebcdic("Nzz"))).hasToString("{F=N, X=null, Z=zz}");
      assertThat(codec.encode(Map.of("F", "N", "Z", "zz"))).isEqualTo(ebcdic("Nzz"));
      assertThatThrownBy(() -> codec.encode(Map.of("F", "N", "X", 1, "Z", "zz")))
          .hasMessageContaining("field X");
    }
  }

  @Test
  void aLevel49PairGivesTheTextInUse() {
    assertThat(codec("copybookText", VARCHAR).decode(counted(3, "BOBANDNO")))
        .hasToString("{V={LEN=3, TXT=BOB}, XX=NO}");
    assertThat(
            codec("copybookText", VARCHAR, "clauses", "TXT as text").decode(counted(3, "BOBANDNO")))
        .hasToString("{V={LEN=3, TXT=BOBAND}, XX=NO}");
    assertThatThrownBy(() -> codec("copybookText", VARCHAR).decode(counted(2, "hiNO")))
        .hasMessageContainingAll("V.TXT", "option varchar");
    assertThat(codec("copybookText", VARCHAR, "varchar", "variable").decode(counted(2, "hiNO")))
        .hasToString("{V={LEN=2, TXT=hi}, XX=NO}");
    assertThat(codec("copybookText", VARCHAR, "varchar", "fixed").decode(counted(2, "hiNO")))
        .hasToString("{V={LEN=2, TXT=hi}, XX=null}");
    assertThatThrownBy(() -> codec("copybookText", VARCHAR).decode(counted(7, "BOBANDNO")))
        .hasMessageContaining("not a count from 0 to 6");
  }

  @Test
  void aShortRecordThatWouldBeWholeWithUnpaddedTextsIsBad() {
    String copybook =
        "01 R. 05 A. 49 FILLER PIC 9. 49 AT PIC X(6). 05 Q PIC X(4). 05 B. 49 BL PIC 9. 49 BT PIC X(8).";
    assertThatThrownBy(() -> codec("copybookText", copybook).decode(ebcdic("2abWXYZ1q")))
        .hasMessageContaining("option varchar");
    assertThat(codec("copybookText", copybook, "varchar", "variable").decode(ebcdic("2abWXYZ1q")))
        .hasToString("{A={AT=ab}, Q=WXYZ, B={BL=1, BT=q}}");
    assertThat(codec("copybookText", copybook).decode(ebcdic("2ab    WXYZ")))
        .hasToString("{A={AT=ab}, Q=WXYZ, B=null}");
  }

  @Test
  void theClausesOfALengthAndItsTextMeet() {
    assertThat(
            codec("copybookText", VARCHAR, "clauses", "LEN null -1")
                .decode(Samples.concat(new byte[] {-1, -1}, ebcdic("BOBANDNO"))))
        .hasToString("{V={LEN=null, TXT=null}, XX=NO}");
    assertThat(
            codec(
                    "copybookText",
                    "01 R. 05 L PIC 9. 05 T PIC 9(6).",
                    "clauses",
                    "T as text limit L")
                .decode(ebcdic("2123456")))
        .hasToString("{L=2, T=12}");
    assertThat(
            codec("copybookText", VARCHAR, "varchar", "variable", "clauses", "V skip")
                .encode(Map.of("XX", "NO")))
        .isEqualTo(counted(0, "NO"));
  }

  @Test
  void recordsThatVaryAreNotTakenForOnesOfTheLongestLength() {
    Path file = Samples.write(dir, "a", "NaaNbbNccNddNee");
    Read read =
        Read.of(
            new FixedLengthFormat(), "layout", "k text(1), h text(2) only when k = 'Y', d text(2)");
    assertThatThrownBy(() -> read.run(file))
        .hasMessageContainingAll("may vary in size", "option recordLength");
    assertThat(read.with(RecordLength.OPTION, 5).run(file).rows()).hasSize(3);
    assertThat(read.run(Samples.write(dir, "b", "Naa  Yhhbb")).values())
        .hasToString("[[N, null, aa], [Y, hh, bb]]");
  }

  @Test
  void anInvalidLineIsAnErrorWhereShiftStatesHideTheNextLineEnd() {
    Path file = Samples.write(dir, "a", Samples.hex("c1 0e 4562 25 c2 c3 25"));
    Read read =
        Read.of(
            new LinesFormat(), "layout", "t text(4)", "encoding", "cp930", "mode", "DROPMALFORMED");
    assertThatThrownBy(() -> read.run(file)).hasMessageContaining("not valid");
  }

  @Test
  void theLengthOfNationalTextCountsCharacters() {
    RecordCodec codec =
        codec("copybookText", "01 R. 05 V. 49 LEN PIC S9(4) COMP. 49 TXT PIC N(3).");
    assertThat(codec.decode(Samples.hex("0002 0068 0069 0078"))).hasToString("{V={LEN=2, TXT=hi}}");
    assertThat(codec.encode(Map.of("V", Map.of("TXT", "hi"))))
        .isEqualTo(Samples.hex("0002 0068 0069 0020"));
  }

  @Test
  void aCountThatIsSkippedOrLeftOutIsFilledIn() {
    assertThat(codec("layout", "n int16 big skip, v text(n)").encode(Map.of("v", "ab")))
        .isEqualTo(counted(2, "ab"));
    Map<String, Object> row = Map.of("V", Map.of("TXT", "hi"), "XX", "NO");
    assertThat(codec("copybookText", VARCHAR).encode(row)).isEqualTo(counted(2, "hi    NO"));
    assertThat(codec("copybookText", VARCHAR, "varchar", "variable").encode(row))
        .isEqualTo(counted(2, "hiNO"));
    assertThat(
            codec("layout", "m number(1), v text(m)[2]").encode(Map.of("v", List.of("a", "bcd"))))
        .isEqualTo(ebcdic("3a  bcd"));
    assertThat(codec("layout", "n int16 big skip, _ text(n), z text(1)").encode(Map.of("z", "z")))
        .isEqualTo(counted(0, "z"));
    assertThat(
            codec(
                    "copybookText",
                    "01 R. 05 H. 10 K PIC X. 10 N PIC 9. 05 T PIC X OCCURS 0 TO 3 DEPENDING ON N.")
                .encode(Map.of("H", Map.of("K", "k"), "T", List.of("a", "b"))))
        .isEqualTo(ebcdic("k2ab"));
    assertThat(
            codec(
                    "layout",
                    "a uint8 bits 0-3 skip, b uint8 at a bits 4-7 skip, x text(a), y text(b)")
                .encode(Map.of("x", "x", "y", "yy")))
        .isEqualTo(Samples.concat(new byte[] {0x21}, ebcdic("xyy")));
    assertThatThrownBy(
            () -> codec("layout", "n number(1) skip, v text(n)").encode(Map.of("v", "0123456789")))
        .hasMessageContaining("field n");
  }

  @Test
  void aWrittenRecordIsWholeAndRecordLengthPadsIt() {
    String copybook = "01 R. 05 ID PIC 99. 05 NOTE PIC X(5).";
    assertThatThrownBy(() -> codec("copybookText", copybook).encode(Map.of("ID", 7)))
        .hasMessageContaining("null to field NOTE");
    assertThat(codec("copybookText", copybook, "writeNulls", "initial").encode(Map.of("ID", 7)))
        .isEqualTo(ebcdic("07     "));
    RecordCodec padded = codec("copybookText", copybook, "recordLength", "9");
    byte[] first = padded.encode(Map.of("ID", 7, "NOTE", "a"));
    padded.encode(Map.of("ID", 8, "NOTE", "b"));
    assertThat(first).isEqualTo(ebcdic("07a      "));
    assertThat(padded.decode(first)).hasToString("{ID=7, NOTE=a}");
  }

  @Test
  void figurativeConstantsFillItemsOfTwoBytesACharacter() {
    RecordCodec codec =
        codec(
            "copybookText",
            "01 R. 05 A PIC N(2). 88 X VALUE ZERO. 88 Y VALUE ALL 'y'. 05 B PIC X. 05 C PIC X.",
            "clauses",
            "B when X, C when Y");
    assertThat(codec.decode(Samples.hex("0030 0030 82 83"))).hasToString("{A=00, B=b, C=null}");
    assertThat(codec.decode(Samples.hex("0079 0079 82 83"))).hasToString("{A=yy, B=null, C=c}");
    assertThat(
            codec(
                    "copybookText",
                    "01 R. 05 A PIC X. 05 FILLER PIC G(2). 05 B PIC G(1).",
                    "clauses",
                    "B skip")
                .encode(Map.of("A", "a")))
        .isEqualTo(ebcdic("a      "));
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8, characters, 52656ee920303209", "UTF-8, bytes, 52656ee9203032",
        "US-ASCII, characters, 52656ee9203032",
    "Shift_JIS, characters, 52656e2020303281", "Shift_JIS, bytes, 52656e2020303281",
        "UTF-16LE, characters, 520000d8"
  })
  void aLineThatIsNotValidTextIsOneBadRecord(String encoding, String widths, String invalid) {
    Charset charset = Charset.forName(encoding);
    Path file =
        Samples.write(
            dir,
            "a",
            Samples.concat(
                "Anna 01\n".getBytes(charset),
                Samples.hex(invalid),
                "\nOtto 03\n".getBytes(charset)));
    Read read =
        Read.of(
            new LinesFormat(),
            "layout",
            "name text(5), n number(2)",
            "encoding",
            encoding,
            "widths",
            widths);
    assertThatThrownBy(() -> read.run(file)).hasMessageContaining("not valid " + encoding);
    Read permissive = read.with(LayoutOptions.MODE, "PERMISSIVE");
    assertThat(permissive.sweep(file).values().toString())
        .matches("..Anna, 1, null., .null, null, 52\\w+., .Otto, 3, null..");
    assertThat(read.with(LayoutOptions.MODE, "DROPMALFORMED").sweep(file).values())
        .hasToString("[[Anna, 1], [Otto, 3]]");
  }

  @Test
  void theChildrenOfAParentThatIsTooLongAreBadToo() {
    Path file = Samples.write(dir, "a", "Aone\nT1\nAtwo!\nT2\nT3\nAsix\nT4\n".getBytes(ISO_8859_1));
    Read read =
        Read.of(
            new LinesFormat(),
            "mode",
            "DROPMALFORMED",
            "layout",
            "k text(1), a text(3) when k = 'A' carry, t number(1) at 1 when k = 'T'");
    assertThat(read.sweep(file).values())
        .hasToString("[[A, one, null], [T, one, 1], [A, six, null], [T, six, 4]]");
  }

  @Test
  void aNullThatWouldReadBackAsABadValueIsRefused() {
    RecordCodec codec =
        codec("layout", "k text(1), a number(2) null 0 when k = 'A', b bool at a when k = 'B'");
    Map<String, Object> row = new HashMap<>(Map.of("k", "B"));
    row.put("a", null);
    row.put("b", null);
    assertThatThrownBy(() -> codec.encode(row)).hasMessageContaining("no way to store a null");
  }

  @Test
  void theRecordsAfterAnInvalidLineHaveNoParent() {
    Path file = Samples.write(dir, "a", "Aone\nT1\nAtw\u00e9\nT2\n".getBytes(ISO_8859_1));
    Read read =
        Read.of(
            new LinesFormat(),
            "mode",
            "DROPMALFORMED",
            "layout",
            "k text(1), a text(3) when k = 'A' carry, t number(1) at 1 when k = 'T'");
    assertThat(read.sweep(file).values())
        .hasToString("[[A, one, null], [T, one, 1], [T, null, 2]]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "layout | a number(1) skip not null, b text(1) | A skipped field has not null",
        "layout | n number(1), a number(2) limit n | limit applies to an array",
        "layout | n number(1), a text(2) limit n, b text(1) when a = 'x' | when compares text or bytes of a fixed width",
        "layout | a text(1), b text(1) when a = 'x' only when a = 'y' | repeats or contradicts",
        "clauses | R skip | the whole record, which takes only not null",
        "clauses | TXT null '' | give it the clause as text",
        "clauses | XX when TXT = 'x' | give it the clause as text",
        "clauses | TXT limit LEN | it has a count already"
      })
  void clausesThatCannotMeetAreRefused(String option, String text, String problem) {
    assertThatThrownBy(
            () ->
                codec(
                    option.equals("layout")
                        ? new String[] {option, text}
                        : new String[] {"copybookText", VARCHAR, option, text}))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(problem);
  }
}
