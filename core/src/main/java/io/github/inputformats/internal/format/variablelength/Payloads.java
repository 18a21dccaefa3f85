package io.github.inputformats.internal.format.variablelength;

import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.decode.slot.PreparedRecords;
import io.github.inputformats.internal.scan.RecordBlock;

/** Prepares records of any length for decoding, with no copy. */
final class Payloads extends PreparedRecords {
  private final int width;
  private final boolean varies;
  private final boolean allowsExtra;
  private int[] ownEnds = {};

  Payloads(Layout layout, boolean allowsExtra) {
    this.allowsExtra = allowsExtra;
    width = layout.width();
    varies = layout.root().varies();
  }

  @Override
  public void lay(RecordBlock block) {
    super.lay(block);
    int differences = 0;
    for (int row = 0; row < count; row++) {
      differences |= block.ends()[row] - starts[row] - width;
    }
    // Where no record is short, the decoders run as they do on records of fixed length.
    ends = varies || differences < 0 ? block.ends() : null;
    ownEnds = block.ends();
  }

  @Override
  public int[] ownEnds() {
    return ownEnds;
  }

  @Override
  public boolean refusesExtra() {
    return !allowsExtra;
  }

  @Override
  public boolean mayBeShort() {
    return true;
  }

  @Override
  public Excerpt excerpt(RecordBlock block, int row, int position, int units) {

    return new Excerpt(
        block.dataOffset(row) + position - starts[row], bytes, position, position + units);
  }
}
