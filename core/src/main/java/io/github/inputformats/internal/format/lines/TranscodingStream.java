package io.github.inputformats.internal.format.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.io.ChunkedStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import org.jspecify.annotations.Nullable;

/** A file's text as UTF-8, for charsets in which a line end cannot be found by its bytes. */
final class TranscodingStream extends ChunkedStream {
  private static final int BUFFER_SIZE = 16 * 1024;

  /** A byte that no UTF-8 holds, and so makes its line invalid. */
  private static final int INVALID = 0xFF;

  /** Whether invalid input becomes {@link #INVALID}. Otherwise it is an error. */
  private final boolean marksInvalid;

  private final InputStream in;
  private final String path;
  private final CharsetDecoder decoder;
  private final byte[] raw = new byte[BUFFER_SIZE];
  private final ByteBuffer input = ByteBuffer.wrap(raw).limit(0);
  private final CharBuffer text = CharBuffer.allocate(2 * BUFFER_SIZE);
  private long rawOffset;
  private boolean ended;

  TranscodingStream(InputStream in, String path, Charset charset, boolean marksInvalid) {
    super(in);
    // After an error in a charset with shift states, not even the next line end can be found.
    this.marksInvalid =
        marksInvalid && (Encodings.extendsAscii(charset) || Encodings.unitBytes(charset) > 1);
    this.in = in;
    this.path = path;
    this.decoder = charset.newDecoder();
  }

  @Override
  protected @Nullable ByteBuffer nextChunk() throws IOException {
    if (ended) {
      return null;
    }
    rawOffset += input.position();
    input.compact();
    int count = in.read(raw, input.position(), input.remaining());
    ended = count < 0;
    input.limit(input.position() + Math.max(count, 0)).position(0);
    ByteArrayOutputStream utf8 = new ByteArrayOutputStream(BUFFER_SIZE);
    while (decoder.decode(input, text.clear(), ended).isError()) {
      if (!marksInvalid) {
        throw Encodings.invalid(
            path,
            rawOffset + input.position(),
            decoder.charset(),
            raw,
            input.position(),
            input.limit());
      }
      utf8.writeBytes(decoded());
      utf8.write(INVALID);
      // Only one unit is passed over, since the next may be a line end.
      input.position(
          Math.min(input.limit(), input.position() + Encodings.unitBytes(decoder.charset())));
    }
    if (ended) {
      decoder.flush(text);
    }
    utf8.writeBytes(decoded());
    return ByteBuffer.wrap(utf8.toByteArray());
  }

  private byte[] decoded() {
    String decoded = text.flip().toString();
    return (Encodings.isEbcdic(decoder.charset()) ? decoded.replace('\u0085', '\n') : decoded)
        .getBytes(UTF_8);
  }
}
