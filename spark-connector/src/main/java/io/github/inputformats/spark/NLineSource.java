package io.github.inputformats.spark;

import io.github.inputformats.nline.NLineBlockFormat;
import io.github.inputformats.spark.file.FileSource;

/** {@code nline}: lines, in partitions of exactly N. */
public final class NLineSource extends FileSource {
  public NLineSource() {
    super("nline", new NLineBlockFormat());
  }
}
