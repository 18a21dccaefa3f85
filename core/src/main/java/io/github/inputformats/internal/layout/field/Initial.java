package io.github.inputformats.internal.layout.field;

import io.github.inputformats.internal.column.match.Literal;
import java.io.Serializable;
import java.util.List;

/**
 * A COBOL item's VALUE, which is written where the item has no column.
 *
 * @param parts joined by {@code &}
 * @param repeats whether it fills the item, as ALL and SPACES do
 * @param offset where the item starts within the VALUE's bytes
 * @param ofGroup whether it is the VALUE of a group around the item, and so runs through all the
 *     entries of a table
 */
public record Initial(List<Literal> parts, boolean repeats, int offset, boolean ofGroup)
    implements Serializable {
  public static final Initial LOW_VALUES =
      new Initial(List.of(new Literal(Literal.Domain.HEX, "00")), true, 0, false);

  public static final Initial SPACES =
      new Initial(List.of(new Literal(Literal.Domain.TEXT, " ")), true, 0, false);

  /** What an item gets of its group's VALUE, if it starts this far into the group. */
  public Initial after(int bytes) {
    return new Initial(parts, repeats, offset + bytes, true);
  }
}
