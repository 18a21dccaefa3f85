package io.github.inputformats.internal.mapreduce;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.plan.PackedSplit;
import io.github.inputformats.internal.scan.slice.FileSlice;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;

/** A FileSplit that also keeps what the plan found out about its part of the file. */
public final class SliceSplit extends FileSplit {
  private @Nullable FileSlice slice;

  /** For deserialization. */
  public SliceSplit() {}

  SliceSplit(FileSlice slice) {
    // Spark drops a split of length 0, but an empty file can be a record.
    super(
        slice.file().hadoopPath(),
        slice.start(),
        Math.max(1, slice.length()),
        new PackedSplit(List.of(slice)).getLocations());
    this.slice = slice;
  }

  FileSlice slice() {
    return requireNonNull(slice);
  }

  @Override
  public void write(DataOutput out) throws IOException {
    super.write(out);
    slice().write(out);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    super.readFields(in);
    slice = FileSlice.read(in);
  }
}
