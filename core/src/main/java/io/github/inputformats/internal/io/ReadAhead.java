package io.github.inputformats.internal.io;

import io.github.inputformats.error.InputException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Fetches the next few files, or their starts, in the background. That hides a remote store's delay
 * per call.
 */
final class ReadAhead implements AutoCloseable {
  static final int LARGEST_FILE = 512 * 1024;
  private static final int FILES_AHEAD = 16;

  /** So many of a file's first bytes. */
  record Wanted(SourceFile file, int bytes, KeptStart.Opener opener) {}

  private record Fetch(SourceFile file, Future<@Nullable KeptStart> start) {}

  private final Queue<Wanted> waiting = new ArrayDeque<>();
  private final Queue<Fetch> running = new ArrayDeque<>();
  private @Nullable ExecutorService pool;

  void expect(List<Wanted> files) {
    if (files.size() > 1) {
      waiting.addAll(files);
      pool = Parallel.pool(FILES_AHEAD);
      topUp();
    }
  }

  /** What was fetched of the file, or null if the caller must open it itself. */
  @Nullable KeptStart take(SourceFile file) throws IOException {
    if (running.stream().noneMatch(fetch -> fetch.file().equals(file))) {
      return null;
    }
    Fetch next = running.remove();
    while (!next.file().equals(file)) {
      next = running.remove();
    }
    topUp();
    try {
      KeptStart start = next.start().get();
      ThreadBytesRead.add(start == null ? 0 : start.length());
      return start;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } catch (ExecutionException e) {
      Throwable cause = e.getCause();
      if (cause instanceof InputException explained) {
        throw explained;
      }
      throw cause instanceof IOException failure ? failure : new IOException(cause);
    }
  }

  private void topUp() {
    while (pool != null && running.size() < FILES_AHEAD && !waiting.isEmpty()) {
      Wanted next = waiting.remove();
      running.add(new Fetch(next.file(), pool.submit(() -> fetch(next))));
    }
  }

  private static @Nullable KeptStart fetch(Wanted wanted) throws IOException {
    try (KeptStart start = KeptStart.read(wanted.file(), wanted.bytes(), wanted.opener())) {
      return start;
    }
  }

  @Override
  public void close() {
    if (pool != null) {
      pool.shutdownNow();
    }
  }
}
