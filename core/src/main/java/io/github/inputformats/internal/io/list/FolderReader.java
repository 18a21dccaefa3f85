package io.github.inputformats.internal.io.list;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.io.fs.Backend;
import io.github.inputformats.internal.io.fs.PathStatus;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/**
 * Lists single folders, from any thread, and remembers those that a commit could change meanwhile.
 */
final class FolderReader {
  private static final int ENTRIES_IN_A_REQUEST = 1_000;

  private final Set<String> beingWritten = ConcurrentHashMap.newKeySet();
  private final Set<String> largeFolders = ConcurrentHashMap.newKeySet();

  List<PathStatus> list(Backend backend, String folder, Predicate<String> wanted) {
    AtomicInteger entries = new AtomicInteger();
    try {
      return backend.list(
          folder,
          name -> {
            if (name.equals(HiddenNames.WRITES)) {
              beingWritten.add(folder);
            }
            if (entries.getAndIncrement() == ENTRIES_IN_A_REQUEST) {
              largeFolders.add(folder);
            }
            return wanted.test(name);
          });
    } catch (IOException e) {
      throw new InputException("Could not list " + folder + ": " + e, e);
    }
  }

  Set<String> largeFolders() {
    return Set.copyOf(largeFolders);
  }

  Set<String> beingWritten() {
    return Set.copyOf(beingWritten);
  }
}
