package io.github.inputformats.internal.symptom;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;

/**
 * The parts of an error that wrong options may have caused. A reader sees only where it stopped, so
 * the package {@code advice} decides which parts the user gets.
 *
 * @param problem what the reader found
 * @param hint what may help unless a better cause is found; may be empty
 * @param lastResort a remedy that leaves data out, and so suits only a file whose options are
 *     right; may be empty
 */
public record Symptom(String path, String problem, String hint, String lastResort) {
  public static String sentences(String... parts) {
    return Stream.of(parts)
        .map(String::strip)
        .filter(part -> !part.isEmpty())
        .collect(joining(" "));
  }

  /** The error's message, where nothing has been tried. */
  public String message() {
    return path + ": " + sentences(problem, hint, lastResort);
  }
}
