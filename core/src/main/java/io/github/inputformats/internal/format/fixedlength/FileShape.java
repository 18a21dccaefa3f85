package io.github.inputformats.internal.format.fixedlength;

import io.github.inputformats.internal.scan.RecordGrid;
import java.io.Serializable;

/** A header, records of one length, and a footer. Sizes count decompressed bytes. */
record FileShape(long header, int length, long footer) implements Serializable {
  long body(long size) {
    return size - header - footer;
  }

  RecordGrid grid(long size) {
    return new RecordGrid(header, length, Math.max(0, body(size)) / length);
  }

  /** An empty file has no header either, and no records. */
  boolean fits(long size) {
    return size == 0 || (body(size) >= 0 && body(size) % length == 0);
  }
}
