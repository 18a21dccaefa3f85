package io.github.inputformats.internal.format.variablelength;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.format.frame.BlockDescriptors;
import io.github.inputformats.internal.format.frame.FrameParser;
import io.github.inputformats.internal.format.frame.RecordDescriptors;
import io.github.inputformats.internal.io.ReadBuffer;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.compress.Content;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.redact.StoredValues;
import io.github.inputformats.internal.scan.BlockReader;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.slice.FileSlice;
import io.github.inputformats.internal.symptom.Symptom;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * The records of one slice. A spanned record belongs to the slice of its first segment. Its
 * segments are joined in place in the buffer, which overwrites the descriptors between them.
 */
final class VariableLengthReader implements BlockReader {
  /**
   * Returned in place of a frame's size when the data has ended, or when the buffer cannot be
   * refilled because it holds a block's records.
   */
  private static final long NO_FRAME = -1;

  /**
   * A spanned record and its descriptors may take twice the record limit plus this many bytes. Only
   * a run of tiny or empty segments could need more.
   */
  private static final int SPARE_BYTES = 1 << 20;

  private final VariableLengthFraming framing;
  private final VariableLengthSettings settings;
  private final FileSlice slice;
  private final Content content;
  private final Storage storage;
  private final SliceEnd end;
  private final FrameParser outer;

  /**
   * Parses the segments inside a block under framing=bdw. Under any other framing it is the same
   * parser as {@link #outer}.
   */
  private final FrameParser segments;

  private final int footer;
  private final int recordLimit;
  private final ReadBuffer in;
  private final FoundRecords found;
  private @Nullable InputException failure;
  private boolean started;
  private boolean done;

  /**
   * Whether continuation segments are still skipped, because their record started in the previous
   * slice.
   */
  private boolean skipsContinued;

  private long leftInBlock;

  /**
   * While a record is being joined, the buffer stays at its start, and the next frame is this far
   * ahead.
   */
  private int ahead;

  private int joinedPrefix;
  private int joined;

  VariableLengthReader(
      VariableLengthFraming framing, FileSlice slice, Content content, Storage storage) {
    this.framing = framing;
    this.slice = slice;
    this.content = content;
    this.storage = storage;
    settings = framing.settings;
    outer = settings.frameParser();
    segments = outer instanceof BlockDescriptors ? new RecordDescriptors() : outer;
    footer = (int) settings.footer();
    recordLimit = settings.recordLimit();
    found = new FoundRecords(framing.needs.blockRecords());
    skipsContinued = slice.start() > settings.header();
    int blockBytes = framing.needs.blockBytes();
    InputStream stream = content.open(slice.start(), slice.end());
    end = new SliceEnd(framing, slice, storage);
    if (skipsContinued) {
      in = framing.at(stream, slice.start(), slice.end());
    } else if (content.canSeek()) {
      in = new ReadBuffer(stream, slice.start(), slice.end(), blockBytes);
    } else {
      in =
          new ReadBuffer(
              stream, 0, Long.MAX_VALUE, (int) Math.min(blockBytes, 64 * slice.length() + 64));
    }
  }

  @Override
  public boolean next(RecordBlock block) throws IOException {
    if (failure != null) {
      throw failure;
    }
    if (!started) {
      start();
    }
    found.count = 0;
    try {
      boolean more = true;
      while (more && !done && !found.isFull()) {
        more = step();
      }
    } catch (InputException e) {
      if (found.count == 0) {
        throw e;
      }
      // The error waits for the next call, so that the records before the damage are returned.
      failure = e;
    }
    found.fill(block, in);
    return found.count > 0;
  }

  private void start() throws IOException {
    started = true;
    if (skipsContinued) {
      done = framing.prove(in, slice.file(), slice.length()) == StartProof.NONE;
      if (done && slice.isLast()) {
        storage.checkLength(slice.file());
      }
    } else if (slice.start() == 0) {
      OtherFramings.check(settings, slice.file().path(), in);
    } else {
      in.skip(settings.header() - in.offset());
    }
  }

  /** Takes one frame, or returns false if the block must be handed out first. */
  private boolean step() throws IOException {
    boolean betweenBlocks = leftInBlock == 0;
    boolean foreign = betweenBlocks ? end.isPassed(in.offset() + ahead) : end.wasPassed();
    FrameParser frames = betweenBlocks ? outer : segments;
    long size = hold(frames);
    if (size == NO_FRAME) {
      return false;
    }
    if (frames != segments) {
      leftInBlock = size - frames.prefix;
      pass(frames.prefix);
      return true;
    }
    leftInBlock -= betweenBlocks ? 0 : size;
    if ((frames.segment & FrameParser.CONTINUED) != 0) {
      continueRecord((int) size);
    } else {
      startRecord((int) size, foreign);
    }
    return true;
  }

  private void pass(int bytes) {
    if (ahead > 0) {
      ahead += bytes;
    } else {
      in.start += bytes;
    }
  }

  private void startRecord(int size, boolean foreign) {
    if (ahead > 0) {
      throw corrupt(
          0,
          "start a record, but the spanned one at offset "
              + in.offset()
              + " lacks its last segment");
    }
    skipsContinued = false;
    if (foreign) {
      done = true;
    } else if (segments.segment == FrameParser.WHOLE) {
      found.add(in, segments.prefix, (int) segments.length);
      in.start += size;
    } else {
      joinedPrefix = segments.prefix;
      joined = (int) segments.length;
      ahead = size;
    }
  }

  private void continueRecord(int size) {
    boolean isLast = (segments.segment & FrameParser.CONTINUES) == 0;
    if (ahead == 0) {
      if (!skipsContinued) {
        throw corrupt(0, "continue a spanned record whose first segment is missing");
      }
      skipsContinued = !isLast;
      in.start += size;
      return;
    }
    System.arraycopy(
        in.bytes,
        in.start + ahead + segments.prefix,
        in.bytes,
        in.start + joinedPrefix + joined,
        (int) segments.length);
    joined += (int) segments.length;
    ahead += size;
    if (isLast) {
      found.add(in, joinedPrefix, joined);
      in.start += ahead;
      ahead = 0;
      joined = 0;
    }
  }

  /** Brings the next frame into the buffer, checked, and returns its size or {@link #NO_FRAME}. */
  private long hold(FrameParser frames) throws IOException {
    while (true) {
      int available = in.available() - ahead - footer;
      long size =
          available > 0 ? frames.measure(in.bytes, in.start + ahead, available) : frames.needs(1);
      if (size == FrameParser.BROKEN) {
        throw corrupt(frames.problemAt, frames.problem);
      }
      if (size <= available && joined + frames.length <= recordLimit) {
        return size;
      }
      if (available <= 0 && in.ended()) {
        finish(available);
        return NO_FRAME;
      }
      if (settings.dropsPartial() && isCutByEnd(frames, size, available)) {
        return dropRest(frames, size, available);
      }
      refuseIfImpossible(frames, size, available);
      if (found.count > 0) {
        return NO_FRAME;
      }
      in.fill(
          (int)
              Math.min(
                  Words.LARGEST_ARRAY, (long) ahead + footer + Math.max(size, 2L * available)));
    }
  }

  private boolean isOverLimit(FrameParser frames, long size) {
    return frames.length > recordLimit - joined
        || ahead > 2L * recordLimit + SPARE_BYTES
        || size > Words.LARGEST_ARRAY - ahead - footer;
  }

  /**
   * Whether the file's end cuts this frame. A length over the limit counts as damage instead, even
   * if it also runs past the end.
   */
  private boolean isCutByEnd(FrameParser frames, long size, int available) {
    return in.ended() && size > available && !isOverLimit(frames, size) && size <= framing.largest;
  }

  /** Ends the read before a cut record. The whole records of a cut block are still read. */
  private long dropRest(FrameParser frames, long size, int available) {
    if (frames != segments && available >= frames.prefix) {
      return size;
    }
    finish(available);
    return NO_FRAME;
  }

  private void refuseIfImpossible(FrameParser frames, long size, int available) {
    boolean overLimit = isOverLimit(frames, size);
    long left = in.ended() ? available : leftInFile();
    boolean mayDrop = !overLimit && size <= framing.largest;
    if (available > 0 && size > left && !(mayDrop && settings.dropsPartial())) {
      throw cut(size, left, overLimit, mayDrop);
    }
    if (overLimit) {
      throw Messages.overRecordLimitOrMisread(
          slice.file().path(),
          "the record of at least %s bytes at offset %s, which starts with %s,"
              .formatted(StoredValues.mark(joined + frames.length), in.offset(), bytesAt(in.start)),
          Math.max(recordLimit + 1L, joined + frames.length),
          recordLimit);
    }
  }

  private CorruptFileException cut(long size, long left, boolean overLimit, boolean mayDrop) {
    String problem =
        described(
            0,
            "start a record that takes %s bytes%s, but only %s are left"
                .formatted(
                    StoredValues.mark(size),
                    overLimit ? ", which is over maxRecordBytes" : "",
                    left));
    String path = slice.file().path();
    if (outer != segments && footer > 0) {
      return new CorruptFileException(
          new Symptom(
              path,
              problem,
              "A trailer that is a record lies inside the last block: leave footerBytes out, and describe it as a record type.",
              ""));
    }
    return mayDrop
        ? new CorruptFileException(
            new Symptom(
                path,
                problem,
                "",
                "If the file was cut inside that record, partialRecord=drop leaves it out."))
        : CorruptFileException.orMisread(path, problem);
  }

  private long leftInFile() {
    return content.canSeek()
        ? slice.file().length() - footer - in.offset() - ahead
        : Long.MAX_VALUE;
  }

  private void finish(int available) {
    done = true;
    SourceFile file = slice.file();
    long size = in.offsetOf(in.end);
    if (content.canSeek() && size != file.length()) {
      throw file.grew();
    }
    if (ahead > 0 && !settings.dropsPartial()) {
      throw CorruptFileException.orMisread(
          file.path(),
          "it ends inside the spanned record at offset %s, which starts with %s."
              .formatted(in.offset(), bytesAt(in.start)));
    }
    if (available < 0 || size < settings.header()) {
      throw new CorruptFileException(
          file.path(), "its " + size + " bytes are too few for headerBytes and footerBytes.");
    }
  }

  private String bytesAt(int at) {
    return Messages.hex(in.bytes, at, Math.min(in.end, at + Math.max(Long.BYTES, outer.prefix)));
  }

  private CorruptFileException corrupt(int within, String problem) {
    return CorruptFileException.orMisread(slice.file().path(), described(within, problem));
  }

  private String described(int within, String problem) {
    // If the file has changed since it was listed, that is reported instead of the damage.
    storage.checkLength(slice.file());
    int at = in.start + ahead + within;
    return "at offset %s%s, the bytes %s %s."
        .formatted(
            in.offsetOf(at),
            within > 0 ? " (in what starts at offset " + (in.offset() + ahead) + ")" : "",
            bytesAt(at),
            problem);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
