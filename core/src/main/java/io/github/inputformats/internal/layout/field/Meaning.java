package io.github.inputformats.internal.layout.field;

/** A type that says what the values of another one mean. */
public sealed interface Meaning extends FieldType permits Flag, Constrained, Timed, AsDouble {
  FieldType stored();

  @Override
  default int width() {
    return stored().width();
  }

  @Override
  default FieldType bare() {
    return stored().bare();
  }
}
