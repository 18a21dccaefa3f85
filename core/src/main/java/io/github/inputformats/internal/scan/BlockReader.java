package io.github.inputformats.internal.scan;

import java.io.Closeable;
import java.io.IOException;

/** Finds the records of one slice. It knows nothing of their types. */
public interface BlockReader extends Closeable {
  /** Fills the block with at least one record, or returns false at the end. */
  boolean next(RecordBlock block) throws IOException;
}
