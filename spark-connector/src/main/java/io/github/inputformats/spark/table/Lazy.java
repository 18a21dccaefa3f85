package io.github.inputformats.spark.table;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is made when it is first needed, and again after it is forgotten. */
public final class Lazy<T> implements Supplier<T> {
  private final Supplier<T> maker;
  private @Nullable T value;

  public Lazy(Supplier<T> maker) {
    this.maker = maker;
  }

  /** One whose first value is known already. */
  public Lazy(T first, Supplier<T> maker) {
    this(maker);
    value = first;
  }

  @Override
  public synchronized T get() {
    if (value == null) {
      value = maker.get();
    }
    return value;
  }

  public synchronized void forget() {
    value = null;
  }
}
