package io.github.inputformats.internal.layout.field;

import io.github.inputformats.internal.column.ColumnType;

/**
 * A number written in characters.
 *
 * @param digits the most that it holds, its places included
 * @param places after a written point
 * @param scale implied places
 * @param implied the places of a number that is written with no point; at most {@code places}
 * @param picture a COBOL edited picture, one symbol a character; otherwise empty
 * @param blankIsZero for COBOL's BLANK WHEN ZERO; otherwise a blank number is null
 * @param right whether it is written with leading spaces in place of zeros
 */
public record Display(
    int width,
    int digits,
    int places,
    int scale,
    int implied,
    Sign sign,
    String picture,
    boolean blankIsZero,
    boolean right)
    implements DecimalDigits {
  /** A copy with these clauses, and with no {@code implied}. */
  public Display padded(boolean blankMeansZero, boolean alignedRight) {
    return new Display(
        width, digits, places, scale, 0, sign, picture, blankMeansZero, alignedRight);
  }

  @Override
  public Display withScale(int other) {
    return new Display(width, digits, places, other, implied, sign, picture, blankIsZero, right);
  }

  @Override
  public ColumnType columnType() {
    return ColumnType.ofDigits(digits, places + scale);
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.visit(this);
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.TEXTUAL || trait == Trait.MAY_BE_NULL;
  }
}
