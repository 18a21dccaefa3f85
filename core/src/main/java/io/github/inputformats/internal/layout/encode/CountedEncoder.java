package io.github.inputformats.internal.layout.encode;

import org.jspecify.annotations.Nullable;

/** Text or bytes whose width is set for each value. */
final class CountedEncoder implements LeafEncoder {
  /** Null for bytes. */
  private final @Nullable TextEncoder text;

  int width;

  CountedEncoder(@Nullable TextEncoder text) {
    this.text = text;
  }

  /** The width that a value takes with no padding. */
  int widthOf(Object value) throws Misfit {
    return (text == null ? (byte[]) value : text.encode(value)).length;
  }

  @Override
  public void put(Object value, byte[] out, int at) throws Misfit {
    if (text == null) {
      putBytes((byte[]) value, out, at, width);
    } else {
      text.put(value, out, at, width);
    }
  }

  static void putBytes(byte[] bytes, byte[] out, int at, int width) throws Misfit {
    if (bytes.length != width) {
      throw new Misfit("it has " + bytes.length + " bytes, and the field " + width);
    }
    System.arraycopy(bytes, 0, out, at, width);
  }
}
