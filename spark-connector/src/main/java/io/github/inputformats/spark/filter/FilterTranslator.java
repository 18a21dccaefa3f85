package io.github.inputformats.spark.filter;

import java.util.Optional;
import org.apache.spark.sql.sources.And;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.Not;
import org.apache.spark.sql.sources.Or;

/**
 * Translates Spark's filters into another form, such as SQL or a test of files. The result is empty
 * if a needed part cannot be translated.
 */
public interface FilterTranslator<T> {
  Optional<T> comparison(Comparison comparison);

  T and(T left, T right);

  T or(T left, T right);

  Optional<T> not(T child);

  /**
   * Whether an AND with only one translatable side may be replaced by that side. That lets more
   * rows through, so it is safe only if Spark applies the filter again.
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
