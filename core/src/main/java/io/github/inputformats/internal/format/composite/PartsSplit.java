package io.github.inputformats.internal.format.composite;

import io.github.inputformats.internal.plan.PackedSplit;
import io.github.inputformats.internal.plan.ValueSplit;
import io.github.inputformats.internal.scan.slice.FileSlice;
import java.io.Serializable;
import java.util.List;

/**
 * One task of a join: the file of part number {@code part} from each input. Each input has {@code
 * parts} parts.
 */
record PartsSplit(List<FileSlice> files, int part, int parts) implements Serializable {
  ValueSplit carried() {
    PackedSplit packed = new PackedSplit(files);
    return new ValueSplit(this, packed.getLength(), packed.getLocations());
  }
}
