package io.github.inputformats.internal.scan.slice;

import java.io.Serializable;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * One task's share of a file that can be read only from its start: the records whose offsets in the
 * content lie from {@code from} up to {@code to}. The task passes over those before them.
 */
public record Share(long from, long to) implements Serializable {
  public static final Share ALL = new Share(0, Long.MAX_VALUE);

  /** How much smaller each share is than the one before, since its task has more to pass over. */
  private static final double SHRINKAGE = 0.85;

  /** Shares that cover any content. The last has no end, so a wrong size only makes them uneven. */
  public static List<Share> of(long estimatedSize, int count) {
    IntToLongFunction border =
        share ->
            share == count
                ? Long.MAX_VALUE
                : (long)
                    (estimatedSize
                        * (1 - Math.pow(SHRINKAGE, share))
                        / (1 - Math.pow(SHRINKAGE, count)));
    return IntStream.range(0, count)
        .mapToObj(share -> new Share(border.applyAsLong(share), border.applyAsLong(share + 1)))
        .filter(share -> share.from < share.to)
        .toList();
  }
}
