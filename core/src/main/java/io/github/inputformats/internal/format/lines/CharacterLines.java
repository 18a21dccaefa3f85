package io.github.inputformats.internal.format.lines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.layout.FieldBounds;
import io.github.inputformats.internal.scan.RecordBlock;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Lines under a layout whose widths count characters of several bytes. Each character is laid out
 * as one byte. Outside ASCII that byte is a stand-in, which says how many more bytes the character
 * has, and text is taken from the line itself.
 */
final class CharacterLines extends PaddedLines {
  /** A stand-in is this byte plus the 1 to 3 further bytes of its character. */
  private static final int NOT_ASCII = 0x80;

  private final Charset charset;

  /**
   * Whether the option {@code widths} is unset and the charset is one like UTF-8, so that the file
   * might really be padded by bytes.
   */
  private final boolean widthsAreAssumed;

  private @Nullable FieldBounds fields;
  private boolean allAscii;

  /**
   * Where every eighth padded character starts in {@link #utf8}. The positions of the other
   * characters are worked out from the stand-ins.
   */
  private int[] positions = {};

  /** The lines as padded UTF-8, when some are not ASCII. */
  private byte[] utf8 = {};

  private int written;

  private byte[] source = {};

  /** Where the rest of the line just padded starts in {@link #source}, past the layout. */
  private int rest;

  CharacterLines(LineSettings settings) {
    super(settings);
    LineSettings.FixedWidth fixedWidth = requireNonNull(settings.fixedWidth());

    charset = settings.encoding().charset();
    widthsAreAssumed =
        fixedWidth.widths() == null && charset.canEncode() && Encodings.unitBytes(charset) == 1;
  }

  @Override
  boolean check(RecordBlock block) {
    allAscii =
        block.count() == 0
            || Words.isAscii(block.bytes(), block.starts()[0], block.ends()[block.count() - 1]);
    if (!allAscii) {
      findInvalid(block);
    }
    return allAscii;
  }

  @Override
  public boolean hasStandIns() {
    return !allAscii;
  }

  @Override
  void prepare(RecordBlock block) {
    source = block.bytes();
    written = 0;
    if (!allAscii) {
      long utf8Bytes =
          (long) bytes.length
              + countFurtherBytes(block.starts()[0], block.ends()[block.count() - 1]);
      requireMemory(block, bytes.length + utf8Bytes + bytes.length / 2);
      positions = Words.scratch(positions, bytes.length / Long.BYTES + 1);
      utf8 = Words.grown(utf8, utf8Bytes);
    }
  }

  /** Counts the UTF-8 continuation bytes in a range. */
  private int countFurtherBytes(int from, int to) {
    int further = 0;
    for (int at = from; at < to; at += Long.BYTES) {
      long word = Words.load(source, at) & Words.mask(Math.min(Long.BYTES, to - at));
      further += Long.bitCount(word & ~(word << 1) & Words.HIGH_BITS);
    }
    return further;
  }

  @Override
  int pad(RecordBlock block, int line, int start) {
    int from = block.starts()[line];
    int to = block.ends()[line];
    int used = allAscii ? Math.min(width, to - from) : narrow(from, to, start);
    if (allAscii) {
      System.arraycopy(source, from, bytes, start, used);
      rest = from + used;
    } else {
      // The spare unit after the row is copied too, so that the rows' positions have no gaps.
      System.arraycopy(source, from, utf8, written, rest - from);
      written += rest - from + width + 1 - used;
      Arrays.fill(utf8, written - (width + 1 - used), written, (byte) ' ');
    }
    Arrays.fill(bytes, start + used, start + width + 1, (byte) ' ');
    int characters = used + to - rest - countFurtherBytes(rest, to);
    if (widthsAreAssumed && characters < Math.min(width, to - from)) {
      refuseIfItFitsInBytes(block, line, characters);
    }
    return characters;
  }

  /** Writes one byte for each character that the layout covers, and returns how many those are. */
  private int narrow(int from, int to, int start) {
    int at = from;
    int used = 0;
    while (at < to && used < width) {
      if (source[at] >= 0) {
        int run = Words.firstNotAscii(source, at, at + Math.min(to - at, width - used)) - at;
        System.arraycopy(source, at, bytes, start + used, run);
        at += run;
        used += run;
      } else {
        int further = Integer.numberOfLeadingZeros(~source[at] << (Integer.SIZE - Byte.SIZE)) - 1;
        bytes[start + used++] = (byte) (NOT_ASCII + further);
        at += 1 + further;
      }
    }
    rest = at;
    return used;
  }

  @Override
  void complete(int end) {
    for (int word = 0, position = 0; !allAscii && word <= end / Long.BYTES; word++) {
      positions[word] = position;
      position += Long.BYTES + furtherBytesOf(Words.load(bytes, word * Long.BYTES));
    }
  }

  /**
   * The two low bits of a stand-in count its character's further bytes. The mask keeps those bits,
   * and the multiplication below sums them in the top byte.
   */
  private static int furtherBytesOf(long padded) {
    return (int) (((padded & (3 * ((padded & Words.HIGH_BITS) >>> 7))) * Words.LOW_BITS) >>> 56);
  }

  /** Refuses a line padded by bytes, whose fields after an accent would be read shifted. */
  private void refuseIfItFitsInBytes(RecordBlock block, int line, int characters) {
    int from = block.starts()[line];
    int to = block.ends()[line];
    int stored =
        charset.equals(UTF_8)
            ? to - from
            : new String(source, from, to - from, UTF_8).getBytes(charset).length;
    if (stored == characters) {
      return;
    }
    fields = fields == null ? new FieldBounds(layout, layout.width()) : fields;
    // A line may lack its trailing blanks. It then counts as padded by bytes if it ends with a
    // number, exactly at a field's end in bytes.
    boolean endsNumber =
        fields.isInsideNumber(characters)
            || (fields.isInsideNumber(stored - 1) && Character.isDigit(source[to - 1]));
    boolean fits = stored == width || (fields.isEdge(stored) && endsNumber);
    int firstWide = 0;
    while (source[from + firstWide] >= 0) {
      firstWide++;
    }
    while (source[to - 1] == ' ') {
      to--;
    }
    int blanks = block.ends()[line] - to;
    if (fits && fields.hasEdgeBetween(firstWide, stored - blanks)) {
      throw new InputException(
          block.path()
              + ": the line at offset "
              + block.offset(line)
              + " has "
              + characters
              + " characters in "
              + stored
              + " bytes, and fits the layout only in bytes. Set widths=bytes if the file is padded by bytes, or widths=characters if the line is just short.");
    }
  }

  @Override
  int firstExtraUnit(int length) {
    int extra = width;
    while (extra < length && source[rest + extra - width] == ' ') {
      extra++;
    }
    return extra;
  }

  private static boolean isContinuation(byte value) {
    return (value & 0xC0) == 0x80;
  }

  @Override
  public byte[] locateText(Column column, int slots) {
    for (int slot = 0; slot < slots && !allAscii; slot++) {
      column.starts[slot] = positionOf(column.starts[slot]);
      column.ends[slot] = positionOf(column.ends[slot]);
    }
    return allAscii ? bytes : utf8;
  }

  private int positionOf(int character) {
    int within = character % Long.BYTES;
    long before = Words.load(bytes, character - within) & ~(-1L << (Byte.SIZE * within));
    return positions[character / Long.BYTES] + within + furtherBytesOf(before);
  }

  @Override
  int advance(RecordBlock block, int line, int from, int characters) {
    int at = from;
    for (int i = 0; i < characters && at < block.ends()[line]; i++) {
      do {
        at++;
      } while (at < block.ends()[line] && isContinuation(block.bytes()[at]));
    }
    return at;
  }
}
