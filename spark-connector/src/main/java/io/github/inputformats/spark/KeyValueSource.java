package io.github.inputformats.spark;

import io.github.inputformats.spark.file.FileSource;
import io.github.inputformats.text.KeyValueBlockFormat;

/** {@code keyvalue}: lines, each cut into a key and a value. */
public final class KeyValueSource extends FileSource {
  public KeyValueSource() {
    super("keyvalue", new KeyValueBlockFormat());
  }
}
