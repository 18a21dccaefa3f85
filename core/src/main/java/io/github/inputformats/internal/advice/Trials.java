package io.github.inputformats.internal.advice;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.fixedlength.FileShape;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat.ResolvedFixedLength;
import io.github.inputformats.internal.io.Cancellation;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.io.compress.Content;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.decode.locate.FieldLocator;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.BlockReader;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.Format;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.ResolvedFormat;
import io.github.inputformats.internal.scan.ScanNeeds;
import io.github.inputformats.internal.scan.slice.FileSlice;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Tries ways to read one file, with the real readers, on its first records. */
final class Trials {
  private static final int SAMPLE_BYTES = 1 << 20;
  private static final int LARGEST_READ_THROUGH = 256 << 20;
  static final int DECODED_RECORDS = 200;

  /** Wrong options can give a record any length, which is not worth reading. */
  private static final int LONGEST_RECORD = 8 << 20;

  /** Each trial opens the file anew, which for an entry deep in an archive is slow. */
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private final SourceFile file;
  private final Storage storage;
  private final Content content;
  private final Instant start = Instant.now();
  private final byte[] sample;
  private final boolean needsSize;
  private long size = -1;

  /**
   * A compressed file is read through for its size only if the failure {@code needsSize}, and if it
   * is not large.
   */
  Trials(SourceFile file, Storage storage, Options options, boolean needsSize) {
    this.file = file;
    this.storage = storage;
    this.needsSize = needsSize;
    content = new Content(file, storage, options.get(Compression.OPTION), null);
    sample = content.peek(0, SAMPLE_BYTES);
  }

  boolean isWhole() {
    return sample.length < SAMPLE_BYTES;
  }

  /** The size of the content, if it is known or is worth finding. */
  OptionalLong size() {
    if (size < 0
        && (isWhole()
            || content.canSeek()
            || (needsSize && file.length() <= LARGEST_READ_THROUGH))) {
      try {
        size = isWhole() ? sample.length : content.size();
      } catch (IOException e) {
        throw new InputException("Could not read " + file.path() + ": " + e, e);
      }
    }
    return size < 0 ? OptionalLong.empty() : OptionalLong.of(size);
  }

  /** The start of the file, without a header or footer of these sizes. */
  byte[] sampleBetween(long header, long footer) {
    long end = Math.max(0, sample.length - (isWhole() ? footer : 0));
    return Arrays.copyOfRange(sample, (int) Math.min(header, end), (int) end);
  }

  byte[] bytesAt(long offset, int length) {
    return isWhole() || content.canSeek() ? content.peek(offset, length) : new byte[0];
  }

  /** The shape of the file under an attempt, if that has records of one known length. */
  Optional<FileShape> shapeOf(Attempt attempt) {
    return attempt.is(Attempt.FIXED)
        ? ((ResolvedFixedLength) resolve(attempt, attempt.options())).constantShape()
        : Optional.empty();
  }

  private ResolvedFormat resolve(Attempt attempt, Options options) {
    return attempt.format().resolve(options, new Format.Inputs(List.of(file), storage));
  }

  Outcome run(Attempt attempt) {
    Cancellation.check();
    if (Duration.between(start, Instant.now()).compareTo(PATIENCE) > 0) {
      throw new InputException("Trying other options takes too long.");
    }
    Outcome outcome = new Outcome();
    Options options =
        attempt
            .options()
            .without(LayoutOptions.NEST)
            .without(LayoutOptions.FLATTEN)
            .with(
                ReadOptions.MAX_RECORD_BYTES,
                Math.min(LONGEST_RECORD, ReadOptions.recordLimit(attempt.options())));
    try {
      if (LayoutOptions.hasLayout(options)) {
        options = options.with(LayoutOptions.MODE, RecordSchema.Mode.PERMISSIVE);
        outcome.schema = LayoutOptions.schema(options, storage).orElseThrow();
      }
      read(resolve(attempt, options), outcome, !attempt.is(Attempt.FIXED));
      outcome.isBroken =
          !attempt.get("partialRecord").equalsIgnoreCase("drop")
              && shapeOf(attempt)
                  .filter(shape -> size().isPresent() && !shape.fits(size().getAsLong()))
                  .isPresent();
    } catch (IOException | InputException e) {
      outcome.isBroken = true;
    }
    return outcome;
  }

  private void read(ResolvedFormat format, Outcome outcome, boolean hasOwnLengths)
      throws IOException {
    Decoding decoding = format.decoding();
    // As under ignoreCorruptFiles, the records before any damage come before its error.
    ScanNeeds needs =
        new ScanNeeds(
            true,
            false,
            FileSlice.ALL,
            64 << 10,
            Math.min(50, decoding.shape().recordsPerBlock()),
            true);
    Framing framing = format.framing(needs);
    BlockDecoder decoder = decoding.decoder(decoding.columns());
    RecordBlock block = new RecordBlock();
    block.startSlice(FileSlice.whole(file));
    try (BlockReader reader = framing.open(block.slice(), storage)) {
      long end = Long.MAX_VALUE;
      while (reader.next(block) && block.offset(0) < end) {
        end = Math.min(end, block.offset(0) + SAMPLE_BYTES);
        if (outcome.records < DECODED_RECORDS) {
          note(block, decoder, outcome, hasOwnLengths);
        }
      }
    }
    framing.inspect(file, storage);
  }

  private static void note(
      RecordBlock block, BlockDecoder decoder, Outcome outcome, boolean hasOwnLengths) {
    RecordSchema schema = outcome.schema;
    FieldLocator locator =
        schema == null || !hasOwnLengths
            ? null
            : new FieldLocator(schema.layout(), schema.reading());
    List<Column> columns = decoder.columns();
    int fields = columns.size() - (schema == null ? 0 : 1);
    for (int row = 0, rows = decoder.decode(block); row < rows; row++) {
      int record = decoder.recordOf(row);
      byte[] bytes =
          Arrays.copyOfRange(block.bytes(), block.starts()[record], block.ends()[record]);
      outcome.stored.add(bytes);
      outcome.lengths.accept(bytes.length);
      if (locator != null) {
        locator.cursor.lay(bytes, bytes.length);
        outcome.inexact +=
            locator.lastHeld(0) == bytes.length || locator.root.width == bytes.length ? 0 : 1;
      }
      // With a layout, the last column is _corrupt_record.
      outcome.bad.set(outcome.records++, schema != null && !columns.get(fields).isNull(row));
      for (int column = 0; column < fields; column++) {
        outcome.look(columns.get(column).value(row));
      }
      outcome.startsBlank |= outcome.filled == 0;
    }
  }
}
