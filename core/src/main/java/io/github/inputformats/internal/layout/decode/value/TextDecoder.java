package io.github.inputformats.internal.layout.decode.value;

import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.column.charset.Trim;
import io.github.inputformats.internal.column.charset.Utf8Converter;
import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.decode.slot.FieldDecoder;
import io.github.inputformats.internal.layout.decode.slot.Slots;
import java.nio.charset.Charset;
import java.util.Arrays;

/** A text field, as trimmed UTF-8. */
final class TextDecoder extends FieldDecoder {
  private final FieldDecoder bytes;
  private final Utf8Converter converter;
  private final String problem;
  private final boolean isCounted;

  /**
   * The width in bytes of one space, for padding a value that its record cuts short. It is 0 if the
   * padding would be trimmed anyway.
   */
  private final int paddingUnit;

  private byte[] padded = {};

  /**
   * Converts the ranges that {@code bytes} finds. Those of counted text lie within their record.
   */
  TextDecoder(
      FieldDecoder bytes, Charset charset, Trim trim, boolean fromCopybook, boolean isCounted) {
    super(bytes.column, bytes.site);
    this.bytes = bytes;
    this.isCounted = isCounted;
    converter = Utf8Converter.of(charset, trim);
    problem =
        "are not valid " + charset + "; check the option encoding, or read the field as bytes";
    paddingUnit =
        trim == Trim.NONE && !(bytes instanceof NulsDecoder) ? Encodings.unitBytes(charset) : 0;
  }

  @Override
  public int leastHeld() {
    return bytes.leastHeld();
  }

  @Override
  public boolean readsCutValues() {
    return true;
  }

  @Override
  public void fill(Slots slots, int offset) {
    bytes.faults.reset(slots.records.listsFaults);
    bytes.fill(slots, offset);
    faults.addAll(bytes.faults);
    boolean anyCut =
        !isCounted
            && slots.mayBeCut()
            && !slots.allHold((long) offset + site.width())
            && stopAtEnds(slots);
    byte[] text = slots.records.locateText(column, slots.count);
    if (text == slots.bytes
        && converter.keepsAscii()
        && bytes instanceof NulsDecoder nuls
        && nuls.sawOnlyAscii()) {
      // The values are all ASCII, so the converter would find nothing to check or change.
      return;
    }
    converter.convert(
        text,
        column,
        slots.count,
        (slot, position) -> rejectInvalid(slots, slot, slots.starts[slot] + offset, position));
    if (anyCut && paddingUnit > 0) {
      pad(slots, offset);
    }
  }

  private void rejectInvalid(Slots slots, int slot, int start, int invalid) {
    int end = isCounted ? invalid + 1 : start + site.width();
    column.setNull(slot);
    faults.add(
        slot,
        new Faults.Site(site.name(), Math.max(0, Math.min(end, slots.end(slot)) - start)),
        start,
        problem);
  }

  private boolean stopAtEnds(Slots slots) {
    boolean anyCut = false;
    for (int slot = 0; slot < slots.count; slot++) {
      int end = slots.end(slot);
      if (column.ends[slot] > end) {
        column.ends[slot] = end;
        anyCut = true;
      }
    }
    return anyCut;
  }

  /** Pads with spaces the values that their record's end cuts short. */
  private void pad(Slots slots, int offset) {
    int written = 0;
    for (int slot = 0; slot < slots.count; slot++) {
      if (!column.isNull(slot)) {
        int length = column.ends[slot] - column.starts[slot];
        int spaces =
            Math.max(0, slots.starts[slot] + offset + site.width() - slots.end(slot)) / paddingUnit;
        padded = Words.grown(padded, (long) written + length + spaces);
        System.arraycopy(column.bytes, column.starts[slot], padded, written, length);
        Arrays.fill(padded, written + length, written + length + spaces, (byte) ' ');
        column.starts[slot] = written;
        written += length + spaces;
        column.ends[slot] = written;
      }
    }
    column.bytes = padded;
  }
}
