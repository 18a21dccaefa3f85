package io.github.inputformats.internal.io;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** What is kept between the opens of files, so that several opens cost a store one request. */
final class SharedRequests implements Closeable {
  private final ReadAhead readAhead = new ReadAhead();
  private final AtomicReference<@Nullable Resumable> paused = new AtomicReference<>();

  /** Only a task reads one file at a time, and so can keep the start of that one. */
  private boolean inTask;

  private @Nullable KeptStart kept;

  private long overlap = Resumable.NOWHERE;

  void startTask(List<ReadAhead.Wanted> wanted) {
    inTask = true;
    readAhead.expect(wanted);
  }

  /**
   * A file from a position on, served from its kept start if there is one. A look at the start
   * keeps it.
   */
  InputStream open(SourceFile file, long position, boolean isLook, KeptStart.Opener opener)
      throws IOException {
    if (!inTask) {
      return opener.at(position);
    }
    if (kept == null || !kept.file.equals(file)) {
      forgetStart();
      kept = readAhead.take(file);
      if (kept == null && isLook && position < KeptStart.USUAL_BYTES) {
        kept = KeptStart.read(file, KeptStart.USUAL_BYTES, opener);
      }
    }
    return kept != null && position <= kept.length()
        ? kept.from((int) position, opener)
        : opener.at(position);
  }

  /** Says that the next piece of this file may start among the bytes of the last, from here on. */
  void expectOverlap(long offset) {
    overlap = offset;
  }

  boolean expectsOverlap() {
    return overlap != Resumable.NOWHERE;
  }

  /**
   * A piece of a file, from the last piece's stream if that is near, and otherwise from a fresh
   * one.
   */
  InputStream openPiece(SourceFile file, long position, Supplier<InputStream> fresh) {
    Resumable last = paused.getAndSet(null);
    boolean resumes = last != null && last.reaches(file, position);
    if (!resumes) {
      IOUtils.closeStream(last);
    }
    Resumable stream = resumes ? requireNonNull(last) : new Resumable(file, position, fresh.get());
    AtomicBoolean closed = new AtomicBoolean();
    return stream.from(
        position,
        overlap,
        () -> IOUtils.closeStream(closed.getAndSet(true) ? null : paused.getAndSet(stream)));
  }

  /**
   * Drops a file's kept start, and the stream that its overlapping pieces shared. Any other paused
   * stream is left open, since it may be an archive's, whose next entry is read next.
   */
  void forgetFile() {
    forgetStart();
    if (expectsOverlap()) {
      overlap = Resumable.NOWHERE;
      closePaused();
    }
  }

  private void forgetStart() {
    IOUtils.closeStream(kept);
    kept = null;
  }

  private void closePaused() {
    IOUtils.closeStream(paused.getAndSet(null));
  }

  @Override
  public void close() {
    readAhead.close();
    forgetStart();
    closePaused();
  }
}
