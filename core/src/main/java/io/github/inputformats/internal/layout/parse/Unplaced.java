package io.github.inputformats.internal.layout.parse;

import io.github.inputformats.internal.layout.Layout;
import java.util.Set;
import java.util.function.Function;

/**
 * A copybook whose fields are yet to be placed, since added clauses can make them move.
 *
 * @param recordName the name of its 01 level; empty if that is a column, or if it has none
 * @param placing gives the layout in which the fields of these dotted names vary in size. Each of
 *     them is marked as {@code only when}, for the clauses to complete.
 */
public record Unplaced(String recordName, Function<Set<String>, Layout> placing) {
  /** The copybook's layout, with no added clause. */
  public Layout plain() {
    return placing.apply(Set.of());
  }
}
