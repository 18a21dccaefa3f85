package io.github.inputformats.internal.layout.encode.value;

import io.github.inputformats.internal.redact.StoredValues;
import org.jspecify.annotations.Nullable;

/** Text or bytes whose width is set for each value. */
public final class CountedEncoder extends LeafEncoder {
  /** The encoder of text; null if the field holds bytes. */
  private final @Nullable TextEncoder text;

  private final boolean hasCount;
  private final byte[] padding;
  public int width;

  CountedEncoder(@Nullable TextEncoder text, boolean hasCount) {
    this.hasCount = hasCount;
    this.text = text;
    padding = text == null ? new byte[1] : text.space();
  }

  /** The width that a value takes with no padding. */
  public int widthOf(Value value) throws Misfit {
    return text == null ? value.end - value.start : text.encode(value).length;
  }

  /** What fills the part of the field that is not in use. */
  public byte[] padding() {
    return padding;
  }

  @Override
  public void put(Value value, byte[] out, int at) throws Misfit {
    try {
      if (text == null) {
        putBytes(value, out, at, width);
      } else {
        text.put(value, out, at, width);
      }
    } catch (Misfit e) {
      if (!hasCount || widthOf(value) == width) {
        throw e;
      }
      throw new Misfit(
          "it does not fit its count: "
              + StoredValues.mark(String.valueOf(e.getMessage()))
              + ". Correct the count, or drop its column to have it filled in");
    }
  }

  static void putBytes(Value value, byte[] out, int at, int width) throws Misfit {
    int length = value.end - value.start;
    if (length != width) {
      throw new Misfit("it has " + length + " bytes, and the field " + width);
    }
    System.arraycopy(value.bytes, value.start, out, at, width);
  }
}
