package io.github.inputformats.internal.io;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Predicate;

/** The calls that we make to a file system. A missing path is a FileNotFoundException. */
interface Backend {
  Entry status(String path) throws IOException;

  /** The entries whose name is {@code wanted}, in any order. */
  List<Entry> list(String directory, Predicate<String> wanted) throws IOException;

  /** The file from a position on. Reading will probably stop at about {@code expectedEnd}. */
  InputStream open(SourceFile file, long position, long expectedEnd) throws IOException;

  /** Whether every call is a request that is slow and is paid for. */
  default boolean isObjectStore() {
    return false;
  }
}
