package io.github.inputformats.internal.format.frame;

import io.github.inputformats.internal.layout.field.Endian;

/**
 * Fortran's sequential unformatted records: a length before and after. gfortran cuts a long record
 * into subrecords, and negates the first length if one follows, and the second if one came before.
 */
public final class FortranMarkers extends FrameParser {
  private final Endian order;

  public FortranMarkers(Endian order) {
    this.order = order;
    prefix = Integer.BYTES;
  }

  private int marker(byte[] bytes, int at) {
    return order == Endian.BIG ? bigEndian(bytes, at) : littleEndian(bytes, at);
  }

  @Override
  public long measure(byte[] bytes, int at, int available) {
    if (available < prefix) {
      return needs(prefix);
    }
    long before = marker(bytes, at);
    length = Math.abs(before);
    long size = length + 2 * Integer.BYTES;
    if (size <= available) {
      long after = marker(bytes, at + prefix + (int) length);
      if (Math.abs(after) != length) {
        return broken(prefix + (int) length, "do not repeat the length before the record");
      }
      segment = (before < 0 ? CONTINUES : WHOLE) | (after < 0 ? CONTINUED : WHOLE);
    }
    return size;
  }

  @Override
  public long largest(int recordLimit) {
    return recordLimit + 2L * Integer.BYTES;
  }
}
