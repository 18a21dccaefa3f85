package io.github.inputformats.storage;

import java.util.List;

/** A name in a directory: a file, or a directory, of which only the path counts. */
record Entry(SourceFile file, boolean directory) {
  static Entry ofDirectory(String path) {
    return new Entry(new SourceFile(path, 0, 0, false, List.of()), true);
  }
}
