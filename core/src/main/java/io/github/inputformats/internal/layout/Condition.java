package io.github.inputformats.internal.layout;

import java.io.Serializable;
import java.util.List;

/** Tests that must all hold. They are made in order, and none after the first that fails. */
public record Condition(List<Test> tests) implements Serializable {
  /**
   * A field's being one of some literals, or none of them. A null field passes neither.
   *
   * @param literals text as it is, numbers in plain decimal, or bytes in hex
   */
  public record Test(Reference subject, List<String> literals, boolean negated)
      implements Serializable {}

  /** The tests that it takes, with those of its subjects' own conditions. */
  public int size() {
    return tests.stream()
        .map(test -> test.subject().field().when())
        .mapToInt(when -> when == null ? 1 : 1 + when.size())
        .sum();
  }
}
