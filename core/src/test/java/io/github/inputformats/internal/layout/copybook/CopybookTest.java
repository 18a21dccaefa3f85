package io.github.inputformats.internal.layout.copybook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.testing.Records;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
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
  void anAlternativeThatDoesNotDecodeIsNullUnlessNoneDoes() {
    String copybook = "01 R. 05 N PIC 9(3). 05 G REDEFINES N. 10 K PIC X. 10 M PIC 99. 05 T PIC X.";
    assertThat(decode("A12z", copybook).subList(1, 3))
        .containsExactly(Map.of("K", "A", "M", 12L), "z");
    assertThat(decode("?12z", copybook).get(0)).isNull();
    assertThatThrownBy(() -> decode("??2z", copybook)).hasMessageContaining("field N");
    Decoding decoding = Records.decoding(options(copybook));
    assertThat(
            decoding
                .decoder(decoding.columns().without("G"))
                .decode(Records.block("?12z".getBytes(UTF_8), 4)))
        .isOne();
  }

  @Test
  void aCounterMayLieInAnotherGroupAndLaterFieldsMoveUnlessOccursIsFixed() {
    String copybook =
        "01 R. 05 F PIC X. 05 H. 10 FILLER PIC X. 10 N PIC 9. 05 B. 10 V PIC X OCCURS 0 TO 3 DEPENDING ON N OF H.";
    assertThat(decode("..2abc", copybook).get(2)).isEqualTo(Map.of("V", List.of("a", "b")));
    assertThat(decode("..1abcd", copybook + " 05 AFTER PIC X.").get(3)).isEqualTo("b");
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
                    .replace("N PIC 99", "N PIC +9")))
        .containsExactly(null, Map.of("K", "A", "M", 1L));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "05 A PIC S9(4) COMP SYNC.|column 21|SYNC",
        "05 A PIC 9 COMP-6.|column 12|COMP-6",
        "05 A USAGE POINTER.|column 12|POINTER",
        "05 A PIC N(4).|column 10|symbol N",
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
        "05 COMP-6 PIC 9(4).|column 4|COMP-6",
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
