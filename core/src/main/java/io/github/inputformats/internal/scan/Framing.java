package io.github.inputformats.internal.scan;

import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.scan.slice.FileOutline;
import io.github.inputformats.internal.scan.slice.FileSlice;
import java.io.IOException;

/**
 * How one format, with its options applied, finds records in files. No method has a default, so a
 * wrapper cannot forget one.
 */
public interface Framing {
  BlockReader open(FileSlice slice, Storage storage) throws IOException;

  /** What the file's name and size tell. This reads nothing. */
  FileOutline outline(SourceFile file);

  /**
   * The outline, with what the file's own header adds to it. This fails if the file's size shows
   * that it cannot be read.
   */
  FileOutline inspect(SourceFile file, Storage storage);
}
