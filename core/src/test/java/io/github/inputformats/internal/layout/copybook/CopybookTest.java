package io.github.inputformats.internal.layout.copybook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.print.LayoutPrinter;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CopybookTest {
  private static final String CLEAN =
      "struct<ID:int,PAY:struct<NET_AMOUNT:decimal(7,2)>,TAGS:array<string>>";

  private static Layout compile(String copybook, Object... more) {
    return Records.layout(options(copybook, more));
  }

  private static Object[] options(String copybook, Object... more) {
    return Stream.concat(
            Stream.of("copybookText", copybook, "encoding", "US-ASCII"), Stream.of(more))
        .toArray();
  }

  private static List<Object> decode(String record, String copybook, Object... more) {
    return Records.decode(record.getBytes(ISO_8859_1), options(copybook, more));
  }

  static Stream<String> forms() {
    List<String> entries =
        List.of(
            "01 REC.",
            "05 ID PIC 9(4) VALUE ZERO.",
            "88 NONE VALUES 0 THRU 9, 'A. B'.",
            "05 FILLER PIC XX VALUE 'a.'.",
            "05 PAY USAGE IS COMPUTATIONAL-3.",
            "10 NET-AMOUNT PICTURE IS S9(5)V99.",
            "05 PIC X.",
            "05 TAGS PIC X(3) OCCURS 2 TIMES INDEXED BY T-IX.");
    String fixed = entries.stream().map(entry -> "       " + entry).collect(joining("\n"));
    return Stream.of(
        String.join(" ", entries),
        String.join("\r\n", entries) + "\r\n\u001A",
        "\uFEFF" + fixed,
        String.join("\n    ", entries),
        String.join("\n\t", entries),
        "       TITLE 'It''s a. b'.\n" + fixed.replace("VALUE ZERO", "VOLATILE"),
        "*> note\n" + String.join(" *> note\n", entries),
        "      * PIC X(9).\n      /\n       EJECT\n" + fixed,
        entries.stream()
            .map(entry -> "000100 %-65sCOPY0001".formatted(entry))
            .collect(joining("\n")),
        entries.stream().map(entry -> "    10 " + entry).collect(joining("\n")),
        fixed
            .replace("NET-AMOUNT", "NET-AM\n      -    OUNT")
            .replace("'a.'", "'a\n      -    '.'"),
        fixed.replace("       05 TAGS", "*Y2K*  05 TAGS").replace("       05 PAY", "01.02  05 PAY"),
        "       EXEC SQL DECLARE S.T TABLE\n       (ID INTEGER NOT NULL) END-EXEC.\n" + fixed,
        fixed.replace("S9(5)V99.", " ".repeat(33) + "S9(5)V99\n       ."),
        fixed.replace("PICTURE IS", " ".repeat(38) + "PICTURE IS"),
        fixed.replace("PIC", "pic").replace("X(3)", "x(3)").replace("OCCURS", "occurs"));
  }

  @ParameterizedTest
  @MethodSource("forms")
  void everySourceFormGivesTheSameLayout(String copybook) {
    assertThat(compile(copybook).root().columnType()).hasToString(CLEAN);
    assertThat(compile(copybook).width()).isEqualTo(17);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      ignoreLeadingAndTrailingWhitespace = false,
      value = {
        "S9(3)V9|123M|-123.4",
        "9(3)PP|123|12300",
        "VPP99|12|0.0012",
        "99V9 SIGN LEADING SEPARATE|-123|-12.3",
        "S99 SIGN IS TRAILING SEPARATE CHARACTER|12+|12",
        "S99 LEADING|J2|-12",
        "$$,$$9.99CR|$1,234.50CR|-1234.50",
        "$$,$$9.99CR|    $0.05  |0.05",
        "**,**9.99DB|****12.00DB|-12.00",
        "-ZZ9|- 12|-12",
        "++++9|  +12|12",
        "ZZ9.99-|  1.50-|-1.50",
        "Z(3)VZZ|12345|123.45",
        "99/99/99|12/31/26|12/31/26",
        "999 BLANK WHEN ZERO|'   '|0",
        "A(2)X9|ab-1|ab-1",
        "BBB|a b|a b",
        "9(3),999|001,250|1250",
        "$$,$$$|$1,250|1250"
      })
  void picturesAreReadAndWrittenAlike(String picture, String record, String expected) {
    String copybook = "01 R. 05 V PIC " + picture + ".";
    assertThat(decode(record, copybook).get(0)).hasToString(expected);
    assertThat(new String(Records.encode(decode(record, copybook), options(copybook)), US_ASCII))
        .isEqualTo(record);
  }

  @ParameterizedTest
  @CsvSource({
    "9(4) COMP,2",
    "S9(5) BINARY,4",
    "9(18) COMP-5,8",
    "9(19) COMP-4,9",
    "S9(28) COMP-0,12",
    "9(38) COMP,16",
    "S9(4) COMP-3,3",
    "X(3) COMP-X,3",
    "9(2) COMP-X,1",
    "9(7) COMP-X,3",
    "9(5)V99 PACKED-DECIMAL,4"
  })
  void storageWidths(String picture, int width) {
    assertThat(compile("05 V PIC " + picture + ".").width()).isEqualTo(width);
  }

  @Test
  void aBadValueInAnAlternativeIsBadUnlessItsWhenRulesItOut() {
    String copybook = "01 R. 05 T PIC X. 05 N PIC 9(3). 05 G REDEFINES N. 10 K PIC X. 10 M PIC 99.";
    assertThatThrownBy(() -> decode("g?12", copybook))
        .hasMessageContainingAll("field N", "clauses=\"N when T = '...'\"");
    assertThat(decode("g?12", copybook, "clauses", "N when T = 'n', G when T != 'n'"))
        .containsExactly("g", null, Map.of("K", "?", "M", 12L));
    assertThat(decode("g?12", copybook, "clauses", "n skip, t skip, G.K skip"))
        .containsExactly(Map.of("M", 12L));
    assertThatThrownBy(() -> decode("g?1?", copybook, "clauses", "N when T = 'n', G when T = 'g'"))
        .hasMessageContaining("field G.M")
        .hasMessageNotContaining("clauses");
  }

  @Test
  void aRecordMayHoldTheFieldThatSaysItsKind() {
    String copybook = "01 HEAD. 05 KIND PIC X. 05 N PIC 99. 01 BODY. 05 KIND PIC X. 05 T PIC XX.";
    assertThat(
            decode("Bxy", copybook, "clauses", "HEAD when KIND = 'H', BODY when HEAD.KIND = 'B'"))
        .containsExactly(null, Map.of("KIND", "B", "T", "xy"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "K skip | several fields",
        "KIND skip | no field KIND",
        "A-B skip | with _",
        "A at 3 | at and cols",
        "A carry | goes with when",
        "A when V = 1 | in a table",
        "A skip, A skip | named twice",
        "V when A.K = 'x' carry | lies in an array",
        "A when K = 'xy' | never match",
        "A | expected a clause"
      })
  void clausesWithNoMeaningAreRefused(String clauses, String message) {
    assertThatThrownBy(
            () ->
                compile(
                    "01 R. 05 A. 10 K PIC X. 05 B OCCURS 2. 10 K PIC X. 10 V PIC 9.",
                    "clauses",
                    clauses))
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({"9(7), 3", "S9(7), 4", "9(19), 8", "S9(19), 9", "9(24), 10"})
  void microFocusStoresBinaryItemsInTheFewestBytes(String picture, int width) {
    assertThat(compile("05 V PIC " + picture + " COMP.", "dialect", "microfocus").width())
        .isEqualTo(width);
  }

  @Test
  void numbersThatWereNeverSetCanBeNull() {
    String copybook = "01 R. 05 A PIC S99. 05 B PIC S9(3) COMP-3.";
    assertThatThrownBy(() -> decode("\0\0ÿÿ", copybook)).hasMessageContaining("option lowValues");
    assertThat(decode("\0\0ÿÿ", copybook, "lowValues", "null")).containsExactly(null, null);
    assertThatThrownBy(() -> decode("12\0ÿ", copybook, "lowValues", "null"))
        .hasMessageContaining("field B");
  }

  @Test
  void nationalTextPointersRepeatedNamesAndJustifiedText() {
    String copybook =
        "01 R. 05 A PIC N(2). 05 A POINTER. 05 A-2 PIC X(3) JUST RIGHT. 05 A PIC 9(3) COMP-6.";
    String record = "\3±\0 \1\2\3\4 xy\1#";
    assertThat(compile(copybook).root().columnType())
        .hasToString("struct<A:string,A_3:binary,A_2:string,A_4:int>");
    assertThat(decode(record, copybook)).containsExactly("α", "01020304", "xy", 123L);
    assertThat(
            Records.encode(
                Records.raw(record.getBytes(ISO_8859_1), options(copybook)), options(copybook)))
        .asString(ISO_8859_1)
        .isEqualTo(record);
  }

  /**
   * GnuCOBOL cannot judge these: IBM pads a table's entry at its end, and puts a doubleword on a
   * word boundary.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "01 A. 05 B PIC X(5). 05 C. 10 D PIC XX. 10 E COMP PIC S9(6) SYNC. | 12",
        "01 W. 05 C PIC X. 05 T OCCURS 10. 10 Y PIC X. 10 P PIC S9(4)V99 COMP SYNC. 10 H PIC S999 COMP SYNC. 10 N PIC X(5). | 161",
        "01 A. 05 B PIC X. 05 C PIC S9(18) COMP SYNC. | 12",
        "01 A SYNC. 05 B PIC X. 05 T OCCURS 2. 10 C PIC S9(9) COMP. | 12"
      })
  void ibmsSlackBytes(String copybook, int width) {
    assertThat(compile(copybook).width()).isEqualTo(width);
  }

  @Test
  void copyReadsOnlyItsOwnFolderAndNoCycle(@TempDir Path dir) {
    Samples.write(dir, "OUTSIDE.cpy", "05 X PIC X.");
    Samples.write(
        dir,
        "lib/name.cpy",
        "      * A comment.\n       10 FIRST PIC X(3).\n       COPY 'LAST.txt'.");
    Samples.write(dir, "lib/LAST.txt", "10 LAST PIC X(4).");
    Samples.write(dir, "lib/LOOP", "COPY LOOP.");
    Samples.write(dir, "lib/BAD", "\n10 B PIK X.");
    IntStream.range(0, 20).forEach(i -> Samples.write(dir, "lib/D" + i, "COPY D" + (i + 1) + "."));
    Function<String, Layout> with =
        text ->
            Records.layout(
                "copybook",
                Samples.write(dir, "lib/main.cpy", "01 R. 05 N. " + text),
                "encoding",
                "cp037");
    assertThat(with.apply("COPY NAME.").root().columnType())
        .hasToString("struct<N:struct<FIRST:string,LAST:string>>");
    Map.of(
            "COPY '../OUTSIDE.cpy'.",
            "own folder",
            "COPY OUTSIDE.",
            "no such file",
            "COPY LOOP.",
            "cycle",
            "COPY D0.",
            "16 deep",
            "COPY BAD.",
            "line 2, column 6 of BAD",
            "COPY NAME REPLACING A BY B.",
            "REPLACING")
        .forEach(
            (text, message) ->
                assertThatThrownBy(() -> with.apply(text)).hasMessageContaining(message));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      ignoreLeadingAndTrailingWhitespace = false,
      value = {
        "01 R. 05 A PIC $$,$$9V99CR. 05 B PIC 99 BLANK WHEN ZERO. 05 C PIC S9 LEADING SEPARATE. 05 D PIC ---V--.|D when C != 0|$1,23450CR  -3 -150",
        "01 H. 05 K PIC X. 05 N PIC 99. 01 B. 05 K PIC X. 05 T PIC X.|H when K = 'H' carry, B when K in ('B', '''')|Bx ",
        "01 R. 05 H. 10 N PIC 9. 05 V PIC X OCCURS 0 TO 3 DEPENDING ON N. 05 W PIC XX. 05 A REDEFINES W PIC 9. 05 Z PIC X.|H skip, W skip|2ab7 z "
      })
  void aCopybookPrintsAsALayoutThatGivesTheSameRow(String copybook, String clauses, String record) {
    Object[] options = options(copybook, "clauses", clauses);
    String layout = LayoutPrinter.print(Records.schema(options));
    assertThat(Records.decode(record.getBytes(ISO_8859_1), "layout", layout))
        .as(layout)
        .isEqualTo(Records.decode(record.getBytes(ISO_8859_1), options));
  }

  @Test
  void aCounterMayLieInAnotherGroupAndLaterFieldsMoveUnlessOccursIsFixed() {
    String copybook =
        "01 R. 05 F PIC X. 05 H. 10 FILLER PIC X. 10 N PIC 9. 05 B. 10 V PIC X OCCURS 0 TO 3 DEPENDING ON N OF H.";
    assertThat(decode("..2abc", copybook).get(2)).isEqualTo(Map.of("V", List.of("a", "b")));
    assertThat(decode("..1abcd", copybook + " 05 AFTER PIC X.", "occurs", "variable").get(3))
        .isEqualTo("b");
    assertThat(decode("..1abcd", copybook + " 05 AFTER PIC X.", "occurs", "fixed").get(3))
        .isEqualTo("d");
  }

  @Test
  void namedFieldsUnderFillerAndSeveralRecordsAreKept() {
    assertThat(
            compile("01 R. 05 D PIC X(2). 05 FILLER REDEFINES D. 10 Y PIC 99.").root().columnType())
        .hasToString("struct<D:string,FILLER_1:struct<Y:int>>");
    assertThat(
            decode(
                "A1",
                "01 HEAD. 05 N PIC 99. 01 BODY. 05 K PIC X. 05 M PIC 9."
                    .replace("N PIC 99", "N PIC +9"),
                "clauses",
                "HEAD when K = '+'"))
        .containsExactly(null, Map.of("K", "A", "M", 1L));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "05 A PIC S9(4) COMP-N.|column 16|COMP-N",
        "05 A PIC 9 NATIONAL.|column 4|NATIONAL",
        "05 A USAGE INDEX.|column 12|INDEX",
        "05 POINTER PIC X.|column 16|no picture",
        "05 A PIC U(4).|column 10|symbol U",
        "COPY OTHER.|column 1|COPY",
        "05 A PIC X 05 B PIC X.|column 12|period",
        "05 A PIK X.|column 6|Did you mean PIC",
        "05 A COMP-1.|column 4|floatFormat",
        "05 A PIC X. 05 B REDEFINES C PIC X.|column 28|REDEFINES",
        "05 A PIC 9(39).|column 10|38 digits",
        "05 A PIC 9(5),99.|column 10|decimal comma",
        "05 A PIC +999,999999.|column 10|decimal comma",
        "05 A PIC ZZ9,9999-.|column 10|decimal comma",
        "05 A PIC ZZ9,99-.|column 10|decimal comma",
        "05 COMP-N PIC 9(4).|column 4|COMP-N",
        "05 A.|column 4|neither",
        "05 A PIC X. 88 Y VALUE 'Y' 05 B PIC X.|column 33|period",
        "05 A PIC X(999999999) OCCURS 9.|column 4|2 GiB"
      })
  void whatCannotBeReadIsRefusedByName(String copybook, String place, String cause) {
    assertThatThrownBy(() -> compile(copybook))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("line 1, " + place, cause);
  }

  @ParameterizedTest
  @CsvSource({"9(3),A12", "9(3),12J", "S9(3),J12", "S9(3) LEADING,12J", "9V99,'12 '"})
  void aSignOrSpaceWhereThePictureHasNoneIsABadValue(String picture, String record) {
    assertThatThrownBy(() -> decode(record, "05 V PIC " + picture + "."))
        .hasMessageContaining("bad value in field V");
  }

  @Test
  void aStarInTheMarginOfFixedFormIsAmbiguous() {
    assertThatThrownBy(() -> compile("       01 R.\n*      05 A PIC X.\n       05 B PIC X."))
        .hasMessageContainingAll("line 2", "column 7");
  }

  @Test
  void theEncodingMustBeGiven() {
    assertThatThrownBy(() -> Records.layout("copybookText", "05 A PIC X."))
        .hasMessageContainingAll("cp037", "US-ASCII");
  }

  @Test
  void aUsageWhereANameCouldStandIsThatOfAnUnnamedField() {
    assertThat(decode("..7", "01 R. 05 COMP-X PIC 9(4). 05 TITLE PIC 9.")).containsExactly(7L);
  }

  @Test
  void anUnsignedPictureTakesAPlusOnItsLastDigit() {
    assertThat(decode("12A", "05 V PIC 9(3).")).containsExactly(121L);
  }
}
