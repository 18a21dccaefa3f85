package io.github.inputformats.internal.inspect.guess;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.internal.layout.field.Endian;
import io.github.inputformats.internal.layout.parse.LayoutParser;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A dBase table, whose header lists its columns. */
final class DbaseTable {
  private static final int ENTRY = 32;
  private static final int LONGEST_NAME = 11;

  /** The offset of the byte that names a code page. It is 0 if the table names none. */
  private static final int CODE_PAGE = 29;

  /** The usual values of that byte, by the code page that they name. */
  private static final Map<String, List<Integer>> CODE_PAGES =
      Map.ofEntries(
          Map.entry("IBM437", List.of(0x01)),
          Map.entry("IBM850", List.of(0x02)),
          Map.entry("IBM852", List.of(0x1F, 0x64)),
          Map.entry("IBM857", List.of(0x6B)),
          Map.entry("IBM865", List.of(0x66)),
          Map.entry("IBM866", List.of(0x26, 0x65)),
          Map.entry("windows-874", List.of(0x7C)),
          Map.entry("windows-31j", List.of(0x13, 0x7B)),
          Map.entry("GBK", List.of(0x4D, 0x7A)),
          Map.entry("windows-949", List.of(0x4E, 0x79)),
          Map.entry("Big5", List.of(0x4F, 0x78)),
          Map.entry("windows-1250", List.of(0xC8)),
          Map.entry("windows-1251", List.of(0xC9)),
          Map.entry("windows-1253", List.of(0xCB)),
          Map.entry("windows-1254", List.of(0xCA)),
          Map.entry("windows-1255", List.of(0x7D)),
          Map.entry("windows-1256", List.of(0x7E)),
          Map.entry("windows-1257", List.of(0xCC)));

  private DbaseTable() {}

  /** Recognises a table, which has no signature, by column widths that sum to its record length. */
  static Optional<Guess> in(FileSample file) {
    long start = file.number(8, 2, Endian.LITTLE);
    List<String> fields = new ArrayList<>(List.of("deleted text(1) null ''"));
    Set<String> names = new HashSet<>(Set.of("deleted"));
    BitSet textColumns = new BitSet();
    int length = 1;
    int entry = ENTRY;
    for (;
        entry + ENTRY < Math.min(start, file.bytes.length) && !file.has(entry, "\r");
        entry += ENTRY) {
      String name =
          new String(file.bytes, entry, LONGEST_NAME, ISO_8859_1).replaceFirst("(?s)\0.*", "");
      int width = (int) file.number(entry + 16, 1, Endian.LITTLE);
      String distinct =
          names.add(name.toLowerCase(Locale.ROOT)) ? name : name + "_" + fields.size();
      fields.add(
          (distinct.matches("[A-Za-z]\\w*") ? distinct : LayoutParser.quote(distinct))
              + " "
              + type((char) file.bytes[entry + LONGEST_NAME], width, file.bytes[entry + 17]));
      textColumns.set(length, length + width, file.has(entry + LONGEST_NAME, "C"));
      length += width;
    }
    if (fields.size() == 1
        || !file.has(entry, "\r")
        || length != file.number(10, 2, Endian.LITTLE)) {
      return Optional.empty();
    }
    boolean isUtf8 = isUtf8(file, (int) start, length, textColumns);
    Optional<String> named =
        CODE_PAGES.entrySet().stream()
            .filter(page -> page.getValue().contains(file.bytes[CODE_PAGE] & 0xFF))
            .map(Map.Entry::getKey)
            .findAny();
    Guess guess =
        Guess.of(
                "fixedlength",
                "Its header is that of a dBase table. Keep the rows where deleted is null.")
            .with("byteOrder", "little")
            .with("encoding", isUtf8 ? "UTF-8" : named.orElse("windows-1252"))
            .with("header", "rows uint32 at 4")
            .with("headerBytes", start)
            .with("recordCount", "rows")
            .with("layout", String.join(", ", fields));
    return Optional.of(isUtf8 || named.isPresent() ? guess : guess.otherCodePages());
  }

  /**
   * Whether the table's text is UTF-8, judged by its bytes outside ASCII. If the sample has none,
   * it is UTF-8 unless the table names a code page.
   */
  private static boolean isUtf8(FileSample file, int start, int length, BitSet textColumns) {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    new Rows(file.bytes, start, length, (file.bytes.length - start) / length)
        .cells(0, length)
        .forEach(record -> textColumns.stream().forEach(column -> stored.write(record[column])));
    String text = stored.toString(UTF_8);
    return text.chars().allMatch(c -> c < 0x80)
        ? file.bytes[CODE_PAGE] == 0
        : !text.contains("\uFFFD");
  }

  private static String type(char letter, int width, int places) {
    return switch (letter) {
      case 'C', 'L' -> "text(" + width + ")";
      case 'N' ->
          places > 0 && places < width
              ? "number(" + width + "," + places + ")"
              : "number(" + width + ")";
      case 'F' -> "real(" + width + ")";
      case 'D' -> "text(" + width + ") as date 'yyyyMMdd'";
      case 'I' -> "int" + Byte.SIZE * width;
      case 'Y' -> "int" + Byte.SIZE * width + " scale 4";
      default -> "bytes(" + width + ")";
    };
  }
}
