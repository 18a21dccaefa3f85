package io.github.inputformats.spark.table;

import java.util.Optional;
import org.apache.spark.sql.sources.And;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.Not;
import org.apache.spark.sql.sources.Or;

/**
 * Turns Spark's filters into something else. A filter with a part that cannot be turned gives
 * nothing.
 */
public interface FilterTranslator<T> {
  Optional<T> comparison(Comparison comparison);

  T and(T left, T right);

  T or(T left, T right);

  Optional<T> not(T child);

  /**
   * Whether one side of an AND may stand for both, as it may where letting more rows through does
   * no harm.
   */
  default boolean takesHalfAnAnd() {
    return false;
  }

  default Optional<T> translate(Filter filter) {
    if (filter instanceof And and) {
      Optional<T> left = translate(and.left());
      Optional<T> right = translate(and.right());
      if (left.isPresent() && right.isPresent()) {
        return Optional.of(and(left.get(), right.get()));
      }
      return takesHalfAnAnd() ? left.or(() -> right) : Optional.empty();
    }
    if (filter instanceof Or or) {
      return translate(or.left())
          .flatMap(left -> translate(or.right()).map(right -> or(left, right)));
    }
    if (filter instanceof Not not) {
      return translate(not.child()).flatMap(this::not);
    }
    return Comparison.of(filter).flatMap(this::comparison);
  }
}
