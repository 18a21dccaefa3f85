package io.github.inputformats.model;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A drawn condition.
 *
 * @param truth takes a field's value by its name, and gives true, false, or as in SQL null
 */
record When(String text, Function<Function<String, String>, Boolean> truth) {
  static When on(String subject, String text, Predicate<String> test) {
    return new When(
        text, values -> values.apply(subject) == null ? null : test.test(values.apply(subject)));
  }

  static When among(String subject, List<String> literals) {
    String listed = "'" + String.join("', '", literals) + "'";
    String text = subject + (literals.size() == 1 ? " = " + listed : " in (" + listed + ")");
    return on(subject, text, literals::contains);
  }

  When not() {
    return new When(
        "not (" + text + ")", values -> truth.apply(values) == null ? null : !truth.apply(values));
  }

  When or(When other) {
    return new When(
        "(" + text + " or " + other.text + ")",
        values -> {
          Boolean first = truth.apply(values);
          Boolean second = other.truth.apply(values);
          if (Boolean.TRUE.equals(first) || Boolean.TRUE.equals(second)) {
            return true;
          }
          return first == null || second == null ? null : false;
        });
  }

  When and(When other) {
    return new When(text + " and " + other.text, not().or(other.not()).not().truth);
  }
}
