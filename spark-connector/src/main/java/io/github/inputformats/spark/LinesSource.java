package io.github.inputformats.spark;

import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.spark.scan.FileSource;

/** {@code lines}: lines, as text or as a layout's fields. */
public final class LinesSource extends FileSource {
  public LinesSource() {
    super("lines", new LinesFormat());
  }
}
