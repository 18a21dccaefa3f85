package io.github.inputformats.internal.advice;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.Format;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** One way to read a file: a format of records, and its options. */
record Attempt(String formatName, Options options) {
  static final String FIXED = "fixedlength";
  static final String VARIABLE = "variablelength";
  static final String LINES = "lines";

  private static final Map<String, Format> FORMATS =
      Map.of(
          FIXED,
          new FixedLengthFormat(),
          VARIABLE,
          new VariableLengthFormat(),
          LINES,
          new LinesFormat());

  /** The options that say where a record ends. */
  private static final List<String> OF_FRAMING = List.of("framing", "prefix", "recordLength");

  static Optional<String> nameOf(Format format) {
    return FORMATS.entrySet().stream()
        .filter(known -> known.getValue().getClass().isInstance(format))
        .map(Map.Entry::getKey)
        .findAny();
  }

  Format format() {
    return requireNonNull(FORMATS.get(formatName));
  }

  boolean is(String format) {
    return formatName.equals(format);
  }

  /** An option's text; empty if it is not set. */
  String get(String key) {
    return options.asMap().getOrDefault(key, "");
  }

  /** A copy with an option set. An empty value takes it out. */
  Attempt with(String key, Object value) {
    Map<String, String> changed = options.asMap();
    changed.put(key, value.toString());
    changed.remove(key, "");
    return new Attempt(formatName, Options.ofChecked(changed));
  }

  /**
   * The same records under another format or framing. Options that this format lacks are taken out.
   */
  Attempt framed(String format, Map<String, String> framing) {
    Map<String, String> changed = options.asMap();
    List<Option<?>> known = requireNonNull(FORMATS.get(format)).options();
    changed
        .keySet()
        .removeIf(
            key ->
                OF_FRAMING.contains(key)
                    || (Options.named(key, format().options()).isPresent()
                        && Options.named(key, known).isEmpty()));
    changed.putAll(framing);
    return new Attempt(format, Options.ofChecked(changed));
  }

  /** The sentence that tells a user of {@code failed} how to make this attempt. */
  String stepsFrom(Attempt failed) {
    List<String> steps = new ArrayList<>();
    if (!is(failed.formatName)) {
      steps.add("use format " + formatName);
    }
    String removed =
        failed.options.asMap().keySet().stream()
            .filter(key -> get(key).isEmpty())
            .collect(joining(" and "));
    if (!removed.isEmpty()) {
      steps.add("remove " + removed);
    }
    String set =
        options.asMap().keySet().stream()
            .filter(key -> !get(key).equals(failed.get(key)))
            .map(key -> key + "=" + (get(key).contains(" ") ? "\"" + get(key) + "\"" : get(key)))
            .collect(joining(" and "));
    if (!set.isEmpty()) {
      steps.add("set " + set);
    }
    return StringUtils.capitalize(String.join(", and ", steps)) + ".";
  }
}
