package io.github.inputformats.internal.advice;

import java.util.function.Predicate;
import java.util.stream.Stream;

/** A cause and what to do about it, with what that gave when it was tried. */
record Remedy(String advice, Outcome outcome) {
  /** A remedy whose attempt passes the test; otherwise nothing. */
  static Stream<Remedy> tried(
      String cause, Attempt failed, Attempt other, Trials trials, Predicate<Outcome> test) {
    return Stream.of(other)
        .filter(
            attempt ->
                !attempt.is(failed.formatName())
                    || !attempt.options().asMap().equals(failed.options().asMap()))
        .map(trials::run)
        .filter(test)
        .map(outcome -> new Remedy(cause + " " + other.stepsFrom(failed), outcome));
  }
}
