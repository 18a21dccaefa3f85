package io.github.inputformats.spark;

import io.github.inputformats.internal.format.npy.NpyFormat;
import io.github.inputformats.spark.scan.FileSource;

/** {@code npy}: numpy's arrays, typed from each file's header. */
public final class NpySource extends FileSource {
  public NpySource() {
    super("npy", new NpyFormat());
  }
}
