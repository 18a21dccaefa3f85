package io.github.inputformats.internal.scan;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.io.SourceFile;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;

/** A format with its options as typed values. It is a value, and is sent to every task. */
public interface ResolvedFormat extends Serializable {
  Framing framing(ScanNeeds needs);

  Decoding decoding();

  /** Adds the likely cause to the error of a read of this file, if wrong options may be that. */
  default void explain(InputException failure, SourceFile file, Configuration conf) {}

  /** Whether an archive's entries are read, where the option {@code archive} is not set. */
  default boolean opensArchivesUnasked() {
    return true;
  }

  /** Whether blocks give offsets in the file's own (decompressed) bytes. */
  default boolean knowsOffsets() {
    return true;
  }
}
