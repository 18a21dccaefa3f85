package io.github.inputformats.internal.option;

import io.github.inputformats.error.InputException;
import java.util.function.Supplier;

/** The option {@code redact}. It is applied wherever an error leaves our code, or is logged. */
public enum Redact {
  NOTHING,
  VALUES;

  public static final Option<Boolean> OPTION =
      Option.flag("redact", "true keeps stored bytes and values out of errors and logs");

  public static Redact of(Options options) {
    return options.find(OPTION).orElse(false) ? VALUES : NOTHING;
  }

  /** Returns the same error, which has lost its values if they are to be kept out. */
  public InputException from(InputException failure) {
    if (this == VALUES) {
      failure.redact();
    }
    return failure;
  }

  /** Runs work, and redacts its error. */
  public <T> T around(Supplier<T> work) {
    try {
      return work.get();
    } catch (InputException e) {
      throw from(e);
    }
  }
}
