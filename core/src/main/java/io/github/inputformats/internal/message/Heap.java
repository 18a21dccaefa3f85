package io.github.inputformats.internal.message;

import io.github.inputformats.error.InputException;
import java.util.function.Supplier;

/** The limit on a record that depends on the size of this JVM's heap. */
public final class Heap {
  private static final long MIB = 1 << 20;
  private static final long HEAP = Runtime.getRuntime().maxMemory();

  private Heap() {}

  /** Whether work may take this many bytes. */
  public static boolean allows(long bytes) {
    return bytes <= HEAP / 2;
  }

  /**
   * Refuses work that would take over half of the heap. An OutOfMemoryError would end the executor,
   * and name no cause.
   */
  public static void require(long bytes, Supplier<String> work, String remedy) {
    if (!allows(bytes)) {
      throw new InputException(
          "%s takes about %s MiB, and the limit is half of the heap's %s MiB. Raise spark.executor.memory (in local mode spark.driver.memory), or %s."
              .formatted(work.get(), bytes / MIB, HEAP / MIB, remedy));
    }
  }
}
