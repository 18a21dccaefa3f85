package io.github.inputformats.internal.layout.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.layout.encode.RecordEncoder;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Small files of record types that form a tree: what they give, and what is refused. */
class RecordTreesTest {
  private static final String FEED =
      """
      K text(1) expect ('H', 'A', 'P', 'T'), HDR number(3) when K = 'H' first, PAY number(3) at HDR when K = 'P' under ACCT,
      ACCT number(3) at HDR when K = 'A', TRL number(3) at HDR when K = 'T' last""";
  private static final String COPYBOOK =
      "01 R. 05 K PIC X. 05 ACCT PIC 999. 05 HDR REDEFINES ACCT PIC 999. 05 PAY REDEFINES ACCT PIC 999.";

  @TempDir Path dir;

  private static Read fixed(Object... options) {
    return Read.of(new FixedLengthFormat(), options);
  }

  private static Read withClauses(String clauses) {
    return fixed("copybookText", COPYBOOK, "encoding", "US-ASCII", "clauses", clauses);
  }

  private String rows(Read read, String records) {
    return read.sweep(Samples.write(dir, "a", records.replace(" ", ""))).values().toString();
  }

  private void assertRefused(Read read, String records, String... parts) {
    assertThatThrownBy(() -> rows(read, records))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(parts);
  }

  @Test
  void aParentMayBeDeclaredAfterItsChild() {
    assertThat(
            rows(
                withClauses(
                    "HDR when K = 'H' carry, ACCT when K = 'A' under HDR, PAY when K = 'P' under ACCT"),
                "H001 A002 P003"))
        .isEqualTo("[[H, null, 1, null], [A, 2, 1, null], [P, 2, 1, 3]]");
    assertRefused(
        withClauses("HDR when K = 'H' carry, ACCT when K = 'A' carry"),
        "H001",
        "different orders",
        "under");
  }

  @Test
  void aFileWithAFirstRecordStillSplits() {
    Path file = Samples.write(dir, "a", "H001" + "A002P003".repeat(20) + "T004");
    Read.Result result = fixed("layout", FEED).with(ReadOptions.MAX_PARTITION_BYTES, 40).run(file);
    assertThat(result.tasks()).filteredOn(rows -> !rows.isEmpty()).hasSizeGreaterThan(3);
    assertThat(result.values()).hasSize(42).allMatch(row -> row.get(1).toString().equals("1"));
  }

  @Test
  void aRecordOfABadTypeEndsEveryParentButTheFirst() {
    String carrying =
        "K text(1) expect ('A', 'T'), A number(3) when K = 'A' carry, T number(3) at A when K = 'T'";
    assertThat(rows(fixed("layout", carrying, "mode", "DROPMALFORMED"), "A111 T005 ?222 T900"))
        .isEqualTo("[[A, 111, null], [T, 111, 5], [T, null, 900]]");
    assertThat(
            rows(fixed("layout", FEED, "mode", "DROPMALFORMED"), "H001 A111 ?222 P900 A333 T004"))
        .isEqualTo(
            "[[H, 1, null, null, null], [A, 1, null, 111, null], [A, 1, null, 333, null], [T, 1, null, null, 4]]");
  }

  @Test
  void theLastRecordIsGoodAfterABadParent() {
    assertThat(rows(fixed("layout", FEED, "mode", "DROPMALFORMED"), "H001 Axxx P002 T004"))
        .isEqualTo("[[H, 1, null, null, null], [T, 1, null, null, 4]]");
  }

  @Test
  void wrongEndsAndOrphansAreNamed() {
    Read read = fixed("layout", FEED);
    assertRefused(read, "A001 T002", "its first record, at offset 0, is not of the type HDR");
    assertRefused(read, "H001 H002 T003", "offset 4", "joined");
    assertRefused(read, "H001 A002", "does not end with a record of the type TRL");
    assertRefused(read, "", "no records, and so none of the type HDR");
    assertRefused(read, "H001 T002 A003", "offset 8 follows one of the type TRL");
    assertRefused(read, "H001 P002 T003", "PAY at offset 4", "of the type ACCT is open");
  }

  @Test
  void aConditionCannotTestACarriedValue() {
    assertRefused(
        fixed(
            "layout",
            "k text(1), sec text(3) when k = '5' carry, name text(3) at sec when k = '6' and sec = 'PPD'"),
        "5PPD 6abc",
        "The when of name tests sec",
        "CASE WHEN",
        "from_record");
    assertThat(
            rows(
                withClauses("HDR when K = 'H' carry, ACCT when K = 'H' and HDR = 1, PAY skip"),
                "H001 H002"))
        .isEqualTo("[[H, 1, 1], [H, null, 2]]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          false | PAY when K = 'P' under ACT, ACCT when K = 'A'             | Did you mean
          false | PAY when K = 'P' under PAY                                | its own ancestor
          false | PAY when K = 'P' under ACCT, ACCT when K = 'A' under PAY  | its own ancestor
          false | PAY when K = 'P' under ACCT, ACCT when K = 'A' last       | no record follows
          false | PAY when K = 'P' under ACCT last, ACCT when K = 'A'       | has no parent
          false | HDR when K = 'H' first, ACCT when K = 'A' first           | both have first
          false | ACCT when K = 'A' carry, HDR when K = 'H' carry, PAY when K = 'P' carry under ACCT | Name that with under
          false | HDR first                                                 | when
          true  | HDR when K = 'H' first, ACCT when K = 'A' under HDR       | needs a record type that has a parent
          true  | HDR when K = 'H', ACCT when K = 'A' carry, PAY when K = 'P' carry | does not say whether HDR is a child
          """)
  void treesThatMeanNothingAreRefused(boolean nest, String clauses, String problem) {
    assertRefused(withClauses(clauses).with(LayoutOptions.NEST, nest), "H001", problem);
  }

  @Test
  void aBadTreeIsOneRowThatNamesItsElement() {
    Read read = fixed("layout", FEED, "nest", true, "mode", "PERMISSIVE");
    Path file = Samples.write(dir, "a", "H001A002P003P0x4A005T006");
    List<List<Object>> rows =
        read.run(all -> all.and(StructOf.of(LayoutDecoding.ERRORS)), () -> {}, file).values();
    assertThat(rows).hasSize(4);
    assertThat(rows.get(1).toString())
        .contains(
            "{ACCT=2, PAY=[{K=P, PAY=3}, {K=P, PAY=null}]}",
            HexFormat.of().formatHex("A002P003P0x4".getBytes(UTF_8)),
            "field=ACCT.PAY[1].PAY, offset=13");
    assertThat(rows.get(2)).hasToString("[A, 1, {ACCT=5, PAY=[]}, null, null, null]");
  }

  @Test
  void aRecordOfABadTypeSpoilsTheTreeThatItMayBelongTo() {
    assertThat(
            rows(
                fixed("layout", FEED, "nest", true, "mode", "DROPMALFORMED"),
                "H001 ?000 A001 P001 ?002 P003 A002 P004 T001"))
        .isEqualTo(
            "[[H, 1, null, null], [A, 1, {ACCT=2, PAY=[{K=P, PAY=4}]}, null], [T, 1, null, 1]]");
  }

  @Test
  void aJoinedFileNeverGetsTheFirstOnesHeader() {
    assertThat(
            rows(
                fixed("layout", FEED, "ignoreCorruptFiles", true),
                "H001 A002 T003 H004 A005 A006 T007"))
        .isEqualTo("[[H, 1, null, null, null], [A, 1, null, 2, null], [T, 1, null, null, 3]]");
  }

  @Test
  void aBadHeaderBehindAByteOrderMarkHasItsOwnOffsetOnEveryRow() {
    Path file = Samples.write(dir, "a", "\uFEFFH0x7\n" + "A001\n".repeat(20) + "T002");
    Read read =
        Read.of(new LinesFormat(), "layout", FEED, "mode", "PERMISSIVE", "maxPartitionBytes", 30)
            .inBlocksOf(12);
    assertThat(read.run(all -> StructOf.of(LayoutDecoding.ERRORS), () -> {}, file).values())
        .hasSize(22)
        .allMatch(row -> row.toString().contains("offset=4,"));
  }

  @Test
  void aChildOfTwoTypesIsNamed() {
    assertRefused(
        fixed(
            "nest",
            true,
            "layout",
            "K text(1), F text(1), A text(1) when K = 'A', P text(1) at A when K = 'P' under A, N text(1) when F = 'Y'"),
        "AY1n PY3m",
        "both N and P");
  }

  @Test
  void aTreePastTheLimitIsRefusedInReadsAndWrites() {
    Read read = fixed("layout", FEED, "nest", true);
    String records = "H001 A002 P003 P004 T005";
    assertThat(rows(read.with(ReadOptions.MAX_RECORD_BYTES, 12), records)).contains("PAY=4");
    Read tight = read.with(ReadOptions.MAX_RECORD_BYTES, 11);
    assertRefused(tight, records, "the tree of records at offset 4", "maxRecordBytes");
    List<List<Object>> rows = read.runRaw(dir.resolve("a"));
    assertThatThrownBy(() -> Records.encodeFile(tight, RecordEncoder.Ending.FIXED, rows))
        .hasMessageContaining("maxRecordBytes");
  }

  private void assertWriteRefused(
      boolean nest, UnaryOperator<List<List<Object>>> change, String problem) {
    Read read = fixed("layout", FEED, "nest", nest);
    List<List<Object>> rows =
        change.apply(read.runRaw(Samples.write(dir, "a", "H001A002P003A004P005T006")));
    assertThatThrownBy(() -> Records.encodeFile(read, RecordEncoder.Ending.FIXED, rows))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(problem);
  }

  private static UnaryOperator<List<List<Object>>> only(int... kept) {
    return rows -> IntStream.of(kept).mapToObj(rows::get).toList();
  }

  @Test
  void aWriteRefusesRowsThatWouldNotReadBack() {
    assertWriteRefused(false, only(1, 2, 5), "does not start with a record of the type HDR");
    assertWriteRefused(false, only(), "does not start with a record of the type HDR");
    assertWriteRefused(false, only(0, 0, 5), "a second record of the type HDR");
    assertWriteRefused(false, only(0, 1, 2), "does not end with a record of the type TRL");
    assertWriteRefused(false, only(0, 5, 1), "after one of the type TRL");
    assertWriteRefused(false, only(0, 2, 5), "parent's type ACCT is open");
    assertWriteRefused(false, only(0, 1, 4, 5), "4 to field ACCT: it is carried");
  }

  private static UnaryOperator<List<List<Object>>> accountWith(Object payment) {
    return rows ->
        List.of(
            rows.get(0),
            Arrays.asList("A", 1, List.of(2, Collections.singletonList(payment)), null),
            rows.get(3));
  }

  @Test
  void aNestedWriteRefusesAnElementThatIsNoRecordOfItsType() {
    assertWriteRefused(true, accountWith(null), "a null element of ACCT.PAY");
    assertWriteRefused(true, accountWith(List.of("A", 3)), "PAY");
    assertWriteRefused(
        true,
        accountWith(Arrays.asList("A", null)),
        "ACCT.PAY: its record must be of the type PAY");
    assertWriteRefused(
        true,
        rows -> List.of(rows.get(0), rows.get(1), Arrays.asList("P", 1, null, null)),
        "under nest it is an element");
  }
}
