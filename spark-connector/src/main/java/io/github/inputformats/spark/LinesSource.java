package io.github.inputformats.spark;

import io.github.inputformats.spark.file.FileSource;
import io.github.inputformats.text.LineBlockFormat;

/** {@code lines}: lines, as text or as a layout's fields. */
public final class LinesSource extends FileSource {
  public LinesSource() {
    super("lines", new LineBlockFormat());
  }
}
