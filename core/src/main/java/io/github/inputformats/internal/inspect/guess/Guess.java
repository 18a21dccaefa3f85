package io.github.inputformats.internal.inspect.guess;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** One way to read a file. Its options are in the order in which a user would write them. */
public record Guess(String format, Map<String, String> options, String reason) {
  static Guess of(String format, String reason) {
    return new Guess(format, Map.of(), reason);
  }

  Guess with(String option, Object value) {
    return with(Map.of(option, value.toString()));
  }

  Guess with(Map<String, String> more) {
    Map<String, String> all = new LinkedHashMap<>(options);
    all.putAll(more);
    return new Guess(format, Collections.unmodifiableMap(all), reason);
  }

  /** A copy of this guess with one more sentence in its reason. */
  Guess noting(String sentence) {
    return new Guess(format, options, reason + " " + sentence);
  }

  /** A copy of this guess whose reason warns that the bytes cannot prove the code page. */
  Guess otherCodePages() {
    return noting("Other code pages would give other letters.");
  }
}
