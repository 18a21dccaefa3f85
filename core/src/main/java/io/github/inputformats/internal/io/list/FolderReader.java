package io.github.inputformats.internal.io.list;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.io.fs.Backend;
import io.github.inputformats.internal.io.fs.PathStatus;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Lists single folders, from any thread, and remembers those in which a write is under way. */
final class FolderReader {
  private final Set<String> beingWritten = ConcurrentHashMap.newKeySet();

  List<PathStatus> list(Backend backend, String folder, Predicate<String> wanted) {
    try {
      return backend.list(
          folder,
          name -> {
            if (name.equals(HiddenNames.WRITES)) {
              beingWritten.add(folder);
            }
            return wanted.test(name);
          });
    } catch (IOException e) {
      throw new InputException("Could not list " + folder + ": " + e, e);
    }
  }

  Set<String> beingWritten() {
    return Set.copyOf(beingWritten);
  }
}
