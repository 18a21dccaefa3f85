package io.github.inputformats.internal.column.charset;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.Words;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;

/** Any other charset, through the JDK's decoder. */
final class DecodingConverter implements Utf8Converter {
  private final CharsetDecoder decoder;
  private final Trim trim;
  private final boolean ebcdic;
  private byte[] out = {};

  DecodingConverter(Charset charset, Trim trim) {
    this.decoder = charset.newDecoder();
    this.trim = trim;
    ebcdic = Encodings.isEbcdic(charset);
  }

  @Override
  public void convert(byte[] raw, Column column, int count, Invalid invalid) {
    int written = 0;
    for (int slot = 0; slot < count; slot++) {
      int start = column.starts[slot];
      ByteBuffer in = ByteBuffer.wrap(raw, start, column.ends[slot] - start);
      column.starts[slot] = written;
      try {
        CharBuffer text = decoder.decode(in);
        ByteBuffer utf8 =
            ebcdic
                ? UTF_8.encode(
                    EbcdicLineEnds.tellApart(text.toString(), raw, start, decoder.charset()))
                : UTF_8.encode(text);
        int length = utf8.remaining();
        out = Words.grown(out, (long) written + length);
        utf8.get(out, written, length);
        written += length;
      } catch (CharacterCodingException e) {
        invalid.at(slot, in.position());
      }
      column.ends[slot] = written;
      trim.apply(out, column, slot, ebcdic);
    }
    column.bytes = out;
  }
}
