package io.github.inputformats.internal.scan.slice;

import java.io.Serializable;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * The records that one of several tasks takes, where they cannot seek to their first. Each task
 * passes over the records before {@code from}, and stops at {@code to}.
 *
 * @param isCounted whether the bounds are the numbers of records that the plan has counted.
 *     Otherwise they are offsets in the content, and may lie past its end
 */
public record Share(long from, long to, boolean isCounted) implements Serializable {
  public static final Share ALL = new Share(0, Long.MAX_VALUE, false);

  /** The share of a task that only checks an archive for damage between its entries. */
  public static final Share NONE = new Share(0, 0, false);

  /** How much smaller each share is than the one before, since its task has more to pass over. */
  private static final double SHRINKAGE = 0.85;

  public boolean isAll() {
    return from == 0 && !hasEnd();
  }

  public boolean hasEnd() {
    return to != Long.MAX_VALUE;
  }

  public Share withoutEnd() {
    return new Share(from, Long.MAX_VALUE, isCounted);
  }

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
        .mapToObj(
            share -> new Share(border.applyAsLong(share), border.applyAsLong(share + 1), false))
        .filter(share -> share.from < share.to)
        .toList();
  }
}
