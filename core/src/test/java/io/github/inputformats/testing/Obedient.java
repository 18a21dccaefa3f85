package io.github.inputformats.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.internal.scan.Format;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A user who does what the first remedy of each error says, until the errors end. */
public final class Obedient {
  private static final Pattern SETTING =
      Pattern.compile("(\\w+)=(?:\"([^\"]*)\"|([\\w.*-]*[\\w*]))");
  private static final Pattern FORMAT =
      Pattern.compile("[Uu]se format (fixedlength|variablelength|lines)");
  private static final Pattern REMOVAL = Pattern.compile("[Rr]emove (\\w+(?: and \\w+)*)");
  public static final Map<String, Format> FORMATS =
      Map.of(
          "fixedlength",
          new FixedLengthFormat(),
          "variablelength",
          new VariableLengthFormat(),
          "lines",
          new LinesFormat());

  /** The errors that were met. */
  public final List<String> errors = new ArrayList<>();

  private String format;
  private final Map<String, String> options;

  public Obedient(String format, Map<String, String> options) {
    this.format = format;
    this.options = new HashMap<>(options);
  }

  /** A reader of a framing, or of records with none, a plain "prefix" or a "little" descriptor. */
  public static Obedient framedBy(String framing, Map<String, String> options) {
    Map<String, String> all = new HashMap<>(options);
    all.putAll(
        switch (framing) {
          case "none" -> Map.of();
          case "prefix" -> Map.of("prefix", "n uint16 big skip", "recordLength", "n");
          case "little" ->
              Map.of("prefix", "_ bytes(2), n uint16 little skip", "recordLength", "n");
          default -> Map.of("framing", framing);
        });
    return new Obedient(framing.equals("none") ? "fixedlength" : "variablelength", all);
  }

  /** The options with one changed. An empty value removes it. */
  public static Map<String, String> with(Map<String, String> options, String key, String value) {
    Map<String, String> changed = new HashMap<>(options);
    changed.put(key, value);
    changed.remove(key, "");
    return changed;
  }

  /** The rows at last, by column; empty if an error has no remedy. */
  public Optional<List<Map<String, Object>>> read(Path file) {
    while (errors.size() < 6) {
      try {
        Read read =
            Read.of(
                FORMATS.get(format),
                options.entrySet().stream()
                    .flatMap(each -> Stream.of(each.getKey(), each.getValue()))
                    .toArray());
        List<String> names = new ArrayList<>();
        Read.Result result =
            read.run(
                all -> {
                  all.members().forEach(column -> names.add(column.name()));
                  return all;
                },
                () -> {},
                file);
        return Optional.of(result.values().stream().map(row -> byName(names, row)).toList());
      } catch (InputException e) {
        errors.add(e.getMessage());
        if (!follow(e.getMessage())) {
          return Optional.empty();
        }
      }
    }
    throw new AssertionError("The advice goes in circles: " + errors);
  }

  private static Map<String, Object> byName(List<String> names, List<Object> row) {
    Map<String, Object> values = new LinkedHashMap<>();
    names.forEach(name -> values.put(name, row.get(values.size())));
    return values;
  }

  private boolean follow(String message) {
    String remedy =
        Stream.of(message.split("(?<=\\.) (?=[A-Z])"))
            .filter(
                sentence ->
                    Stream.of(SETTING, FORMAT, REMOVAL)
                        .anyMatch(step -> step.matcher(sentence).find()))
            .findFirst()
            .orElse("")
            .split(", or ", -1)[0];
    String before = format + options;
    FORMAT.matcher(remedy).results().forEach(found -> format = found.group(1));
    REMOVAL
        .matcher(remedy)
        .results()
        .forEach(found -> options.keySet().removeAll(List.of(found.group(1).split(" and ", -1))));
    SETTING
        .matcher(remedy)
        .results()
        .forEach(
            found ->
                options.put(
                    found.group(1), Objects.requireNonNullElse(found.group(2), found.group(3))));
    return !before.equals(format + options);
  }

  /**
   * Makes a mistake, follows the advice, and checks that it leads to the right rows or to none.
   * Columns that only one side has are left out. Returns what came of it.
   */
  public static String judge(Obedient right, Obedient mistaken, Path file) {
    List<Map<String, Object>> expected =
        right.read(file).orElseThrow(() -> new AssertionError(right.errors));
    assertThat(right.errors).isEmpty();
    Map<String, String> given = Map.copyOf(mistaken.options);
    Optional<List<Map<String, Object>>> found = mistaken.read(file);
    if (mistaken.errors.isEmpty() || found.isEmpty()) {
      return found.isEmpty() ? "no remedy" : "unnoticed";
    }
    if (mistaken.options.containsKey("mode")) {
      // Nine records in ten read with no error, so nothing could tell this mistake from damage.
      return "taken for damage";
    }
    String story = "%s for %s: %s".formatted(given, right.options, mistaken.errors);
    assertThat(found.get().size()).as(story).isEqualTo(expected.size());
    for (int row = 0; row < expected.size(); row++) {
      Map<String, Object> own = new HashMap<>(found.get().get(row));
      own.keySet().retainAll(expected.get(row).keySet());
      assertThat(expected.get(row).entrySet()).as(story).containsAll(own.entrySet());
    }
    return "mended";
  }
}
