package io.github.inputformats.internal.format.composite;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.message.Messages;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/** Reads one part of one input, a key and its values at a time, and checks every key. */
final class SortedInput implements AutoCloseable {
  private final PairCursor pairs;
  private final KeyRules rules;
  private final String path;
  private final PartsSplit split;

  /** Writables reused from key to key. The first {@link #size} hold the current key's values. */
  private final List<Writable> values = new ArrayList<>();

  private int size;
  private Writable key;
  private Writable nextKey;
  private Writable nextValue;
  private boolean started;
  private boolean hasNext;

  SortedInput(
      PartsSplit split, int input, JoinSettings settings, KeyRules rules, Configuration conf) {
    this.split = split;
    this.rules = rules;
    path = split.files().get(input).file().path();
    pairs = new PairCursor(split.files().get(input), settings, input, conf);
    key = pairs.newKey.get();
    nextKey = pairs.newKey.get();
    nextValue = pairs.newValue.get();
  }

  /** Whether there is a current key. There is none before the first advance, or after the end. */
  boolean hasKey() {
    return size > 0;
  }

  Writable key() {
    return key;
  }

  int size() {
    return size;
  }

  Writable value(int index) {
    return values.get(index);
  }

  /** Moves to the next key, and reads all its values. */
  void advance() {
    advance(true);
  }

  private void advance(boolean keepsAll) {
    if (!started) {
      read();
    }
    started = true;
    size = 0;
    if (!hasNext) {
      return;
    }
    Writable spare = key;
    key = nextKey;
    nextKey = spare;

    int order = 0;
    while (order == 0) {
      if (keepsAll || size == 0) {
        if (size == values.size()) {
          values.add(pairs.newValue.get());
        }
        nextValue = values.set(size++, nextValue);
      }
      order = read() ? rules.compare(key, nextKey) : -1;
    }
    if (order > 0) {
      throw new InputException(
          path
              + " is not sorted: the key "
              + Messages.quoteStored(nextKey.toString())
              + " "
              + pairs.place()
              + " follows "
              + Messages.quoteStored(key.toString())
              + ". Sort each part by key"
              + (key instanceof Text ? "; text sorts by its bytes, so 10 comes before 9" : "")
              + ", or name its order with keyComparator.");
    }
  }

  private boolean read() {
    hasNext = pairs.next(nextKey, nextValue);
    int part =
        hasNext && split.parts() > 1
            ? rules.partOf(nextKey, nextValue, split.parts(), split.part())
            : split.part();
    if (part != split.part()) {
      throw new InputException(
          path
              + " is part "
              + split.part()
              + " of "
              + split.parts()
              + " in name order, but its key "
              + Messages.quoteStored(nextKey.toString())
              + " "
              + pairs.place()
              + " belongs in part "
              + part
              + " by "
              + rules.partitionerName()
              + ". A part may be missing. Otherwise set partitioner to the class that cut the inputs, or to unchecked if you are sure that they were cut alike.");
    }
    return hasNext;
  }

  /**
   * Reads the rest of the input to check its order. An unsorted key after the last match could be a
   * match that the join missed.
   */
  void drain() {
    do {
      advance(false);
    } while (hasKey());
  }

  @Override
  public void close() {
    pairs.close();
  }
}
