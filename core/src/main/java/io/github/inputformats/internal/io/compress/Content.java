package io.github.inputformats.internal.io.compress;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.io.BulkStream;
import io.github.inputformats.internal.io.ReadBuffer;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.read.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A file's bytes after any decompression. Before it hands out any, it checks that the first of them
 * agree with the options, so that no reader takes a file for what it is not.
 */
public final class Content {
  /** Enough for every signature, of which tar's lies furthest in. */
  public static final int HEAD_BYTES = 512;

  private static final int DECOMPRESSOR_BUFFER = 64 * 1024;

  private final SourceFile file;
  private final Storage storage;
  private final Compression codec;
  private final boolean codecIsGuessed;
  private final @Nullable Consumer<byte[]> startCheck;
  private boolean checked;
  private boolean onlyLooks;

  /**
   * The content of a file under the {@code compression} option.
   *
   * @param startCheck throws if the first bytes are not what the format expects; null if any will
   *     do
   */
  public Content(
      SourceFile file, Storage storage, Compression option, @Nullable Consumer<byte[]> startCheck) {
    this.file = file;
    this.storage = storage;
    this.startCheck = startCheck;
    codec = option.of(file.path());
    codecIsGuessed = option == Compression.AUTO;
    checked = !codecIsGuessed && startCheck == null;
  }

  public SourceFile file() {
    return file;
  }

  public boolean canSeek() {
    return codec.canSeek(file);
  }

  /** Whether the file is not compressed, so that its content has the listed length. */
  public boolean isPlain() {
    return codec == Compression.NONE;
  }

  /** The codec that the first bytes show, for an archive whose name does not say. */
  public Compression signature() {
    return Signatures.codec(peek(0, HEAD_BYTES), length -> peek(0, length))
        .orElse(Compression.NONE);
  }

  /** The kind of archive that the first bytes show, such as zip or tar. */
  public Optional<String> archiveSignature() {
    return Signatures.other(peek(0, HEAD_BYTES));
  }

  /** Marks this content as only looked at, as for a header, and not read as records. */
  public Content forLooks() {
    onlyLooks = true;
    return this;
  }

  public InputStream openAll() {
    return open(0, file.length());
  }

  /**
   * The bytes from {@code from} on, which must be 0 unless {@link #canSeek}. Reading will stop at
   * about {@code to}.
   */
  public InputStream open(long from, long to) {
    if (from > 0) {
      checkStart();
    }
    InputStream in =
        decompressed(onlyLooks ? storage.look(file, from, to) : storage.open(file, from, to));
    return checked ? in : new CheckedOnFirstRead(in);
  }

  /**
   * Reads up to {@code length} bytes at an offset, through a separate stream. If the data is
   * damaged, fewer bytes are returned.
   */
  public byte[] peek(long offset, int length) {
    long from = canSeek() ? Math.min(offset, file.length()) : 0;
    try (ReadBuffer in =
        new ReadBuffer(
            decompressed(storage.look(file, from, offset + length)),
            from,
            offset + length,
            Math.max(length, HEAD_BYTES))) {
      return in.peekAt(offset, length);
    } catch (IOException e) {
      throw new InputException("Could not read " + file.path() + ": " + e, e);
    }
  }

  /**
   * The last bytes, as many as there are up to {@code length}, and the offset of the first of them.
   */
  public Map.Entry<Long, byte[]> tail(int length) throws IOException {
    long from = canSeek() ? Math.max(0, file.length() - length) : 0;
    long end = canSeek() ? file.length() : Long.MAX_VALUE;
    try (ReadBuffer in =
        new ReadBuffer(
            decompressed(storage.look(file, from, file.length())),
            from,
            end,
            DECOMPRESSOR_BUFFER)) {
      while (!in.ended()) {
        in.require(length + DECOMPRESSOR_BUFFER);
        in.start = Math.max(in.start, in.end - length);
      }
      return Map.entry(in.offset(), Arrays.copyOfRange(in.bytes, in.start, in.end));
    }
  }

  /** The size of the content. A compressed file is read to its end to find it. */
  public long size() throws IOException {
    return canSeek() ? file.length() : tail(0).getKey();
  }

  /** Fails as a read would if the file is gone, or is not as long as listed. */
  public void checkLength() {
    storage.checkLength(file);
  }

  /** Checks the file's first bytes now, for a reader that will not read them itself. */
  public void checkStart() {
    if (!checked) {
      check(peek(0, HEAD_BYTES));
    }
  }

  private InputStream decompressed(InputStream stored) {
    if (isPlain()) {
      return stored;
    }
    return new DecompressedStream(
        file.path(), codec, stored, () -> codec.decompress(stored, DECOMPRESSOR_BUFFER));
  }

  private void check(byte[] head) {
    if (codecIsGuessed) {
      refuseSignature(head);
    }
    if (startCheck != null) {
      startCheck.accept(head);
    }
    checked = true;
  }

  private void refuseSignature(byte[] head) {
    Optional<Compression> inner = Signatures.codec(head, length -> peek(0, length));
    Optional<String> found = inner.map(Compression::toString).or(() -> Signatures.other(head));
    if (found.isEmpty()) {
      return;
    }
    String remedy =
        inner.isPresent() && isPlain() ? "Set compression=" + inner.get() : "Unpack it first";
    if (file.member() == null && Set.of("zip", "tar").contains(found.get())) {
      remedy = "Set archive=" + found.get();
    }
    throw new InputException(
        "%s holds %s data, which its name does not say. %s, or to read those bytes as they are, set compression=%s."
            .formatted(file.path(), found.get(), remedy, codec));
  }

  /**
   * Checks the file's first bytes during the reader's own first read, so that a small file is not
   * read twice.
   */
  private final class CheckedOnFirstRead extends BulkStream {
    private final InputStream in;

    CheckedOnFirstRead(InputStream in) {
      super(in);
      this.in = in;
    }

    @Override
    protected int readSome(byte[] into, int at, int length) throws IOException {
      int count = in.read(into, at, length);
      if (!checked && count > 0) {
        boolean enough = count >= HEAD_BYTES || (isPlain() && count == file.length());
        check(
            enough
                ? Arrays.copyOfRange(into, at, at + Math.min(count, HEAD_BYTES))
                : peek(0, HEAD_BYTES));
      }
      return count;
    }
  }
}
