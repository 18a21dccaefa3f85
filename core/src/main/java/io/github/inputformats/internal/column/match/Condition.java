package io.github.inputformats.internal.column.match;

import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Tests that are joined by {@code and} and {@code or}. A field's {@code when} is one, as it is
 * written and as it is compiled, and so is a query's filter. Only their tests differ.
 */
public sealed interface Condition<T> extends Serializable {
  /** One test. */
  record Single<T>(T test) implements Condition<T> {}

  /** An {@code or} of the parts if {@code isOr}, and otherwise an {@code and}. */
  record Joined<T>(boolean isOr, List<Condition<T>> parts) implements Condition<T> {}

  static <T> Condition<T> of(T test) {
    return new Single<>(test);
  }

  static <T> Condition<T> always() {
    return new Joined<>(false, List.of());
  }

  static <T> Condition<T> allOf(List<Condition<T>> parts) {
    return join(false, parts);
  }

  static <T> Condition<T> anyOf(List<Condition<T>> parts) {
    return join(true, parts);
  }

  /** Joins parts, in their order, into a tree that is no deeper than it has to be. */
  static <T> Condition<T> join(boolean isOr, List<Condition<T>> parts) {
    if (isOr && parts.stream().anyMatch(Condition::isAlways)) {
      return always();
    }
    List<Condition<T>> flat =
        parts.stream()
            .flatMap(
                part ->
                    part instanceof Joined<T> inner && inner.isOr() == isOr
                        ? inner.parts().stream()
                        : Stream.of(part))
            .toList();
    return flat.size() == 1 ? flat.get(0) : new Joined<>(isOr, flat);
  }

  default boolean isAlways() {
    return equals(always());
  }

  /** The condition's tests, from left to right. */
  default Stream<T> tests() {
    return this instanceof Joined<T> joined
        ? joined.parts().stream().flatMap(Condition::tests)
        : Stream.of(((Single<T>) this).test());
  }

  /** The leftmost test, which for a {@link Single} is its only one. */
  default T firstTest() {
    return tests().findFirst().orElseThrow();
  }

  /** A copy in which each test is replaced by a condition. */
  default <U> Condition<U> map(Function<T, Condition<U>> change) {
    return this instanceof Joined<T> joined
        ? join(joined.isOr(), joined.parts().stream().map(part -> part.map(change)).toList())
        : change.apply(((Single<T>) this).test());
  }

  /** The opposite condition, given the opposite of each test. */
  default Condition<T> negate(UnaryOperator<T> opposite) {
    return this instanceof Joined<T> joined
        ? join(!joined.isOr(), joined.parts().stream().map(part -> part.negate(opposite)).toList())
        : of(opposite.apply(((Single<T>) this).test()));
  }
}
