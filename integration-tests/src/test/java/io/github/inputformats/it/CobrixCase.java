package io.github.inputformats.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One case of CobrixIT. The first lines of {@code cobrix/defaults.txt} describe its form. */
record CobrixCase(String title, Map<String, String> copybooks, List<Run> runs) {
  /** The copybook that a run gets unless it names another. */
  static final String MAIN_COPYBOOK = "copybook";

  private static final Pattern FILE_PART = Pattern.compile("'([^']*)'|\"([^\"]*)\"|(\\w+)");

  /** A read of these bytes, or a write, and what it must give. */
  record Run(String format, Map<String, String> options, byte[] file, String outcome) {
    boolean isCobrixs() {
      return format.equals("cobol");
    }
  }

  static List<CobrixCase> readAll(Path table) throws IOException {
    return Stream.of(Files.readString(table).split("(?m)^== "))
        .skip(1)
        .map(text -> parse(text.strip().lines().toList()))
        .toList();
  }

  private static CobrixCase parse(List<String> lines) {
    Map<String, String> copybooks = new LinkedHashMap<>();
    List<Run> runs = new ArrayList<>();
    byte[] file = {};
    for (int i = 1; i < lines.size(); i++) {
      String word = lines.get(i).split(" ")[0];
      String rest = lines.get(i).substring(word.length()).strip();
      if (word.equals(MAIN_COPYBOOK) || word.endsWith(".cpy")) {
        copybooks.put(word, cards(rest));
      } else if (word.equals("file")) {
        file = bytes(rest);
      } else if (!word.equals("=")) {
        runs.add(new Run(word, options(rest), file, nextOutcome(lines.subList(i, lines.size()))));
      }
    }
    return new CobrixCase(lines.get(0), copybooks, runs);
  }

  private static String nextOutcome(List<String> lines) {
    return lines.stream()
        .filter(line -> line.startsWith("= "))
        .findFirst()
        .orElseThrow()
        .substring(2);
  }

  /** Cobrix reads only the columns 7 to 72. */
  private static String cards(String entries) {
    String record = entries.startsWith("05") ? "01 R. " + entries : entries;
    return Stream.of(record.split("(?<=\\.) "))
        .map(entry -> " ".repeat(7) + entry + "\n")
        .collect(joining());
  }

  private static Map<String, String> options(String text) {
    Map<String, String> options = new LinkedHashMap<>();
    Stream.of(text.split("; "))
        .filter(option -> !option.isEmpty())
        .map(option -> option.split("=", 2))
        .forEach(pair -> options.put(pair[0], pair[1]));
    return options;
  }

  private static byte[] bytes(String text) {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    FILE_PART.matcher(text).results().map(CobrixCase::bytes).forEach(file::writeBytes);
    return file.toByteArray();
  }

  private static byte[] bytes(MatchResult part) {
    if (part.group(1) != null) {
      return part.group(1).getBytes(Charset.forName("cp037"));
    }
    return part.group(2) != null
        ? part.group(2).getBytes(ISO_8859_1)
        : HexFormat.of().parseHex(part.group(3));
  }

  @Override
  public String toString() {
    return title;
  }
}
