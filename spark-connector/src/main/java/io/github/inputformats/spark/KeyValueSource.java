package io.github.inputformats.spark;

import io.github.inputformats.internal.format.keyvalue.KeyValueFormat;
import io.github.inputformats.spark.scan.FileSource;

/** {@code keyvalue}: lines, each cut into a key and a value. */
public final class KeyValueSource extends FileSource {
  public KeyValueSource() {
    super("keyvalue", new KeyValueFormat());
  }
}
