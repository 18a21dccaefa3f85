package io.github.inputformats.model;

import static io.github.inputformats.model.Node.BAD;
import static io.github.inputformats.model.Node.BLANK;
import static io.github.inputformats.model.Node.NULL_BY_CLAUSE;

import io.github.inputformats.model.Node.Leaf;
import io.github.inputformats.model.Node.Storage;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * The single values that are drawn, each with stored samples and what they mean. The samples are
 * worked out from the formats' descriptions. A bar divides a type from its clauses.
 */
final class Leaves {
  static final List<Leaf> OF_LAYOUTS = ofLayouts();

  static final List<Leaf> OF_COPYBOOKS =
      List.of(
          text("PIC X(4)", 4),
          text("PICTURE IS A(3) USAGE DISPLAY", 3),
          text("PIC X(3) JUST", 3),
          text("PIC X(3) JUSTIFIED RIGHT", 3),
          text("PIC X(2) VALUE 'ZZ' SYNC", 2),
          text("PIC X(2) SYNCHRONIZED GLOBAL", 2),
          text("PIC X(2) SYNCHRONISED EXTERNAL", 2),
          text("PIC 9(4)|as text", 4),
          expecting("PIC X(2)|expect 'OK'"),
          digits("PIC 9(3)", "417", "417", "   ", BLANK, "4x7", BAD, "41P", BAD),
          digits("PIC S9(3)V9", "417J", "-417.1", "4171", "417.1", "    ", BLANK),
          digits("PIC S9(3) SIGN IS LEADING SEPARATE", "-417", "-417", "    ", BLANK),
          digits("PIC S9(3) TRAILING SEPARATE", "417-", "-417", "    ", BLANK),
          digits("PIC 9(3) BLANK WHEN ZERO", "417", "417", "   ", "0"),
          digits("PIC -ZZ9.99", "- 41.75", "-41.75", "       ", BLANK),
          digits("PIC 9(3)|null 999", "417", "417", "999", NULL_BY_CLAUSE, "   ", BLANK),
          digits(
              "PIC 9(8)|as date 'yyyyMMdd'",
              "20270102",
              "2027-01-02",
              "20270230",
              BAD,
              "        ",
              BLANK),
          digits("PIC 9(4)|implied 2", "0417", "4.17", "    ", BLANK),
          digits("PIC 9(3)|blank zero right", "417", "417", "   ", "0"),
          binary("PIC S9(3) COMP-3", "417d", "-417", "4a7d", BAD),
          binary("PIC S9(3)V99 PACKED-DECIMAL", "41753c", "417.53"),
          binary("PIC 9(4) COMP-6", "4175", "4175"),
          binary("PIC 9(4) COMP-3U", "4175", "4175"),
          binary("PIC S9(4) COMP", "fe5f", "-417"),
          binary("PIC S9(4) BINARY|little", "5ffe", "-417"),
          binary("PIC S9(4) COMP-0|null -1", "01a1", "417", "ffff", NULL_BY_CLAUSE),
          binary("PIC S9(9) COMP-4|scale 2", "000001a1", "4.17"),
          binary("PIC 9(4) COMP-5|bits 4-11", "01a0", "26"),
          binary("PIC S9(4) COMP-9|big", "01a1", "417"),
          binary("PIC 9(6) COMP-X|as double", "0001a1", "417.0"),
          binary("COMP-1", "3fc00000", "1.5"),
          binary("COMP-2", "3ff8000000000000", "1.5"),
          binary("USAGE POINTER", "0417abcd", "0417abcd"),
          binary("PIC G(1) DISPLAY-1", "42c1", "42c1"),
          binaryText("PIC N(2) USAGE NATIONAL", "00510075", "Qu"),
          binaryText("PIC X(2)|encoding 'ISO-8859-1'", "e951", "éQ"));

  private Leaves() {}

  private static List<Leaf> ofLayouts() {
    List<Leaf> leaves =
        new ArrayList<>(
            List.of(
                text("text(4)", 4),
                text("text(3)|right", 3),
                text("number(3)|as text", 3),
                expecting("text(2)|expect 'OK'"),
                ofText(
                    "text(2)|null 'NA'",
                    Map.of("NA", NULL_BY_CLAUSE, "Qu", "Qu"),
                    own -> own.equals("NA") ? NULL_BY_CLAUSE : own),
                digits("number(3)", "417", "417", "-41", "-41", "   ", BLANK, "4x7", BAD),
                digits("number(5,2)|right", " 4.17", "4.17", "     ", BLANK, "4.175", BAD),
                digits("number(3)|scale 1", "417", "41.7", "   ", BLANK, "41 ", BAD),
                digits("number(4)|implied 2", "0417", "4.17", "41.7", "41.70", "    ", BLANK),
                digits("number(3)|blank zero", "417", "417", "   ", "0"),
                digits(
                    "number(3)|null 999 as double",
                    "417",
                    "417.0",
                    "999",
                    NULL_BY_CLAUSE,
                    "   ",
                    BLANK),
                digits("number(2)|expect (41, 42)", "41", "41", "42", "42", "43", BAD, "  ", BAD),
                digits("zoned(3)", "41P", "-417", "417", "417", "   ", BLANK),
                digits("real(5)", "1.5D2", "150.0", "     ", BLANK, "1.5x2", BAD),
                digits("picture('$$9.99CR')", " $4.17CR", "-4.17", "        ", BLANK),
                digits(
                    "text(8)|as date 'yyyyMMdd' null 0",
                    "20270102",
                    "2027-01-02",
                    "00000000",
                    NULL_BY_CLAUSE,
                    "        ",
                    BLANK,
                    "20271302",
                    BAD),
                digits(
                    "text(13)|as timestamp 'yyyy-MM-dd-HH'",
                    "2027-01-02-17",
                    "2027-01-02T17:00",
                    "9999-12-31-24",
                    BAD,
                    " ".repeat(13),
                    BLANK),
                binary("bool", "01", "true", "00", "false", "07", BAD),
                binary("bytes(3)", "0417ab", "0417ab"),
                binary("int16|as bytes big", "01a1", "01a1"),
                binary("packed(2)|scale 1", "417d", "-41.7", "4a7d", BAD),
                binary("bcd(2)", "4175", "4175"),
                binary("uint16|little bits 4-11", "a001", "26"),
                binary("int16|big null x'8000'", "01a1", "417", "8000", NULL_BY_CLAUSE),
                binary("int32|big as date days", "000001a1", "1971-02-22"),
                binary("int32|big as timestamp seconds", "000001a1", "1970-01-01T00:06:57Z"),
                binary("float16|big", "3e00", "1.5"),
                binary("bfloat16|little", "c03f", "1.5"),
                binary("float32|big", "3fc00000", "1.5"),
                binary("float64|big", "3ff8000000000000", "1.5"),
                binary("ibm32|big", "41180000", "1.5"),
                binary("ibm64|big", "4118000000000000", "1.5"),
                binaryText("cstring(3)|encoding 'US-ASCII'", "517500", "Qu"),
                binaryText("text(4)|encoding 'UTF-16LE'", "5100e900", "Qé")));
    for (int bytes = 1; bytes <= 16; bytes++) {
      String low = "47" + "00".repeat(bytes - 1);
      String high = "17" + "ab".repeat(bytes - 1);
      leaves.add(binary("int" + 8 * bytes + "|little", low, "71", "ff".repeat(bytes), "-1"));
      leaves.add(binary("uint" + 8 * bytes + "|big", high, new BigInteger(high, 16).toString()));
    }
    return List.copyOf(leaves);
  }

  /** A field whose value a condition tests. */
  static Leaf subject(boolean inCopybook) {
    return ofText(
        inCopybook ? "PIC X" : "text(1)", Map.of("A", "A", "B", "B", "C", "C"), own -> own);
  }

  /** The forms of a count from 0 to 3. Some may be null, or negative. */
  static List<Leaf> counts(boolean inCopybook) {
    return List.of(
        digits(
            inCopybook ? "PIC 9" : "number(1)", "0", "0", "1", "1", "2", "2", "3", "3", " ", BLANK),
        binary(
            inCopybook ? "PIC S9(4) COMP" : "int16|big",
            "0000",
            "0",
            "0001",
            "1",
            "0002",
            "2",
            "0003",
            "3",
            "ffff",
            "-1"),
        binary(
            inCopybook ? "PIC 9(4) COMP|little" : "uint16|little",
            "0000",
            "0",
            "0100",
            "1",
            "0200",
            "2",
            "0300",
            "3"),
        binary(
            inCopybook ? "PIC S9(3) COMP-3" : "packed(2)",
            "000c",
            "0",
            "001c",
            "1",
            "002c",
            "2",
            "003c",
            "3"));
  }

  private static Leaf text(String type, int width) {
    return leaf(type, width, Storage.TEXT, Map.of(), own -> own);
  }

  private static Leaf expecting(String type) {
    return ofText(type, Map.of("OK", "OK", "Qu", BAD), own -> own.equals("OK") ? own : BAD);
  }

  private static Leaf ofText(
      String type, Map<String, String> samples, UnaryOperator<String> value) {
    int width = samples.keySet().iterator().next().length();
    return leaf(type, width, Storage.TEXT, new TreeMap<>(samples), value);
  }

  private static Leaf digits(String type, String... samples) {
    return leaf(type, samples[0].length(), Storage.DIGITS, pairs(samples), null);
  }

  private static Leaf binary(String type, String... samples) {
    return leaf(type, samples[0].length() / 2, Storage.BINARY, pairs(samples), null);
  }

  private static Leaf binaryText(String type, String... samples) {
    return leaf(type, samples[0].length() / 2, Storage.BINARY_TEXT, pairs(samples), null);
  }

  private static Map<String, String> pairs(String... samples) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (int i = 0; i < samples.length; i += 2) {
      pairs.put(samples[i], samples[i + 1]);
    }
    return pairs;
  }

  private static Leaf leaf(
      String written,
      int width,
      Storage storage,
      Map<String, String> samples,
      UnaryOperator<String> ofText) {
    String[] parts = (written + "|").split("\\|", -1);
    return new Leaf(parts[0], parts[1], width, storage, samples, ofText);
  }
}
