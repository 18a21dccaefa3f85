package io.github.inputformats.internal.format.variablelength;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.scan.slice.FileSlice;
import java.io.IOException;

/**
 * Finds where a slice's records stop: at the frame start that {@link StartProof} proves after the
 * slice's end. If none can be proved, the next slice reads no records, and this one reads on to the
 * following cut.
 */
final class SliceEnd {
  private final VariableLengthFraming framing;
  private final SourceFile file;
  private final Storage storage;
  private final long step;
  private long cut;
  private boolean proved;
  private boolean passed;

  SliceEnd(VariableLengthFraming framing, FileSlice slice, Storage storage) {
    this.framing = framing;
    this.storage = storage;
    file = slice.file();
    step = slice.length();
    cut = slice.openEnd();
  }

  /**
   * Whether the frame at this offset is another slice's. It must be asked of every frame in turn.
   */
  boolean isPassed(long offset) throws IOException {
    return offset >= cut && (passed || arrive(offset));
  }

  /** What {@link #isPassed} answered for the last frame. */
  boolean wasPassed() {
    return passed;
  }

  private boolean arrive(long offset) throws IOException {
    long length = file.length();
    while (!proved && offset >= cut) {
      long start = framing.proveAt(storage, file, cut, Math.min(step, length - cut));
      proved = start != StartProof.NONE;
      if (proved) {
        cut = start;
      } else {
        cut = cut + step < length ? cut + step : FileSlice.ALL;
      }
    }
    if (offset > cut) {
      throw new CorruptFileException(
          file.path(),
          "its chain of records passes offset "
              + cut
              + ", where the bytes around show that one starts. A record or block there is damaged, or longer than expected. Set splittable=false to learn more.");
    }
    passed = offset == cut;
    return passed;
  }
}
