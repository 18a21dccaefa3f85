package io.github.inputformats.spark.cli;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A command line: words, and {@code --name value} pairs.
 *
 * @param options every pair; a command takes its own out, and the rest are the read's
 */
record Arguments(List<String> words, Map<String, String> options, Set<String> flags) {
  private static final Set<String> FLAGS = Set.of("help", "verbose", "overwrite");

  static Arguments parse(String... args) {
    Arguments parsed = new Arguments(new ArrayList<>(), new LinkedHashMap<>(), new HashSet<>());
    for (Iterator<String> rest = List.of(args).iterator(); rest.hasNext(); ) {
      String arg = rest.next();
      String spelled = arg.equals("-h") ? "--help" : arg;
      String name = spelled.startsWith("--") ? spelled.substring(2) : null;
      if (name == null) {
        parsed.words.add(arg);
      } else if (FLAGS.contains(name)) {
        parsed.flags.add(name);
      } else if (name.contains("=")) {
        parsed.options.put(
            name.substring(0, name.indexOf('=')), name.substring(name.indexOf('=') + 1));
      } else if (rest.hasNext()) {
        parsed.options.put(name, rest.next());
      } else {
        throw new InputException(arg + " needs a value.");
      }
    }
    return parsed;
  }

  Optional<String> take(String name) {
    return Optional.ofNullable(options.remove(name));
  }

  String takeRequired(String name, String what) {
    return take(name)
        .orElseThrow(
            () -> new InputException(words.get(0) + " needs --" + name + " " + what + "."));
  }

  int takeRows(int otherwise) {
    Option<Integer> rows = Option.count("rows", "how many rows to show", 0);
    return take(rows.key())
        .map(text -> Options.parse(Map.of(rows.key(), text), List.of(rows)).get(rows))
        .orElse(otherwise);
  }
}
