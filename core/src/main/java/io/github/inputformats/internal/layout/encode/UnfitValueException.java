package io.github.inputformats.internal.layout.encode;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.layout.encode.value.Value;

/** A value that its field cannot hold. */
final class UnfitValueException extends InputException {
  private static final long serialVersionUID = 1L;
  private final String field;

  private final boolean isOfNull;

  UnfitValueException(Value value, String field, String reason) {
    this(value.marked(), value.isNull(), field, reason);
  }

  UnfitValueException(String shownValue, String field, String reason) {
    this(shownValue, false, field, reason);
  }

  private UnfitValueException(String shownValue, boolean isOfNull, String field, String reason) {
    super("Cannot write " + shownValue + " to field " + field + ": " + reason + ".");
    this.field = field;
    this.isOfNull = isOfNull;
  }

  boolean isOfNull() {
    return isOfNull;
  }

  /** The field's dotted name. */
  public String field() {
    return field;
  }
}
