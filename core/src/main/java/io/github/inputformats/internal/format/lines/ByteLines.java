package io.github.inputformats.internal.format.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.scan.RecordBlock;
import java.nio.charset.Charset;
import java.util.Arrays;

/** Lines under a layout whose widths count bytes, as they do in any single-byte charset. */
final class ByteLines extends PaddedLines {
  private final Charset charset;

  /**
   * Whether blocks hold the file's own bytes. Otherwise they hold UTF-8, which is encoded again.
   */
  private final boolean asStored;

  private final byte[] space;
  private byte[] source = {};
  private int sourceStart;

  ByteLines(LineSettings settings) {
    super(settings);
    charset = Encodings.unmarked(settings.encoding().charset());
    asStored = settings.isReadAsStored();
    if (!charset.canEncode()) {
      throw new InputException(
          "Option widths cannot be bytes in " + charset + ". Name the exact charset in encoding.");
    }
    space = Encodings.space(charset);
  }

  @Override
  boolean check(RecordBlock block) {
    findInvalid(block);
    return asStored;
  }

  @Override
  int pad(RecordBlock block, int line, int start) {
    source = block.bytes();
    sourceStart = block.starts()[line];
    int length = block.ends()[line] - sourceStart;
    if (!asStored) {
      source = new String(source, sourceStart, length, UTF_8).getBytes(charset);
      sourceStart = 0;
      length = source.length;
    }
    int used = Math.min(width, length);
    System.arraycopy(source, sourceStart, bytes, start, used);
    if (space.length == 1) {
      Arrays.fill(bytes, start + used, start + width, space[0]);
    } else {
      for (int at = used; at < width; at++) {
        bytes[start + at] = space[at % space.length];
      }
    }
    return length;
  }

  @Override
  long mostUnits(int lineBytes) {
    return asStored
        ? lineBytes
        : (long) Math.ceil(charset.newEncoder().maxBytesPerChar()) * lineBytes;
  }

  @Override
  int firstNonSpace(int from, int to) {
    int at = from;
    while (at < to && bytes[at] == space[(at - from) % space.length]) {
      at++;
    }
    return at;
  }

  @Override
  int firstExtraUnit(int length) {
    int at = width;
    while (at < length && source[sourceStart + at] == space[at % space.length]) {
      at++;
    }
    return at;
  }

  @Override
  int advance(RecordBlock block, int line, int from, int units) {
    if (asStored) {
      return Math.min(block.ends()[line], from + units);
    }
    byte[] rest =
        new String(block.bytes(), from, block.ends()[line] - from, UTF_8).getBytes(charset);
    int passed = new String(rest, 0, Math.min(units, rest.length), charset).getBytes(UTF_8).length;
    return Math.min(block.ends()[line], from + passed);
  }
}
