package io.github.inputformats.spark;

import io.github.inputformats.internal.format.nline.NLineFormat;
import io.github.inputformats.spark.scan.FileSource;

/** {@code nline}: lines, in partitions of exactly N. */
public final class NLineSource extends FileSource {
  public NLineSource() {
    super("nline", new NLineFormat());
  }
}
