package io.github.inputformats.internal.io;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.hadoop.fs.ChecksumException;
import org.jspecify.annotations.Nullable;

/** Fetches the next few small files in the background, to hide a remote store's delay per call. */
final class ReadAhead implements AutoCloseable {
  private static final int FILES_AHEAD = 16;
  private static final int LARGEST_FILE = 512 * 1024;

  private record Fetch(SourceFile file, Future<byte[]> content) {}

  private final Queue<SourceFile> waiting = new ArrayDeque<>();
  private final Queue<Fetch> running = new ArrayDeque<>();
  private @Nullable Function<SourceFile, Fetch> fetcher;
  private @Nullable ExecutorService pool;

  void expect(List<SourceFile> files, Function<SourceFile, Backend> backends) {
    files.stream()
        .filter(file -> file.length() > 0 && file.length() <= LARGEST_FILE)
        .forEach(waiting::add);
    if (waiting.size() < 2) {
      waiting.clear();
      return;
    }
    ExecutorService threads = Parallel.pool(FILES_AHEAD);
    pool = threads;
    fetcher = file -> new Fetch(file, threads.submit(() -> fetch(backends.apply(file), file)));
    topUp();
  }

  /** The fetched file, or null if the caller must open it itself. */
  @Nullable InputStream take(SourceFile file) throws IOException {
    if (running.isEmpty() || running.stream().noneMatch(fetch -> fetch.file().equals(file))) {
      return null;
    }
    Fetch next = running.remove();
    while (!next.file().equals(file)) {
      next = running.remove();
    }
    topUp();
    try {
      byte[] content = next.content().get();
      if (content.length != file.length()) {
        return null;
      }
      ThreadBytesRead.add(content.length);
      return new ByteArrayInputStream(content);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof ChecksumException) {
        // The file is read again as a stream, which gives the rows before the damage.
        return null;
      }
      throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
    }
  }

  private void topUp() {
    while (fetcher != null && running.size() < FILES_AHEAD && !waiting.isEmpty()) {
      running.add(fetcher.apply(waiting.remove()));
    }
  }

  private static byte[] fetch(Backend backend, SourceFile file) throws IOException {
    try (InputStream in = backend.open(file, 0)) {
      // One byte more shows whether the file grew.
      byte[] content = new byte[(int) file.length() + 1];
      return Arrays.copyOf(content, in.readNBytes(content, 0, content.length));
    }
  }

  @Override
  public void close() {
    if (pool != null) {
      pool.shutdownNow();
    }
  }
}
