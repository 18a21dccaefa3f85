package io.github.inputformats.internal.layout.encode;

/** A boolean, as 0 or 1. */
record FlagEncoder(LeafEncoder number) implements LeafEncoder {
  @Override
  public void put(Object value, byte[] out, int at) throws Misfit {
    number.put((Boolean) value ? 1L : 0L, out, at);
  }

  @Override
  public boolean putNull(byte[] out, int at) {
    return number.putNull(out, at);
  }

  @Override
  public int mask(int index) {
    return number.mask(index);
  }
}
