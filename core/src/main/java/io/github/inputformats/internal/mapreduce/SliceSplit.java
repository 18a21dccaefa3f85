package io.github.inputformats.internal.mapreduce;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.plan.PackedSplit;
import io.github.inputformats.internal.scan.FileSlice;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;

/** A FileSplit that also keeps what the plan found out about its part of the file. */
public final class SliceSplit extends FileSplit {
  private @Nullable FileSlice slice;

  /** For deserialization. */
  public SliceSplit() {}

  SliceSplit(FileSlice slice) {
    this.slice = slice;
  }

  FileSlice slice() {
    return requireNonNull(slice);
  }

  @Override
  public Path getPath() {
    return slice().file().hadoopPath();
  }

  @Override
  public long getStart() {
    return slice().start();
  }

  /** At least 1, since Spark drops a split of length 0, and an empty file can be a record. */
  @Override
  public long getLength() {
    return Math.max(1, slice().length());
  }

  @Override
  public String[] getLocations() {
    return new PackedSplit(List.of(slice())).getLocations();
  }

  @Override
  public void write(DataOutput out) throws IOException {
    slice().write(out);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    slice = FileSlice.read(in);
  }

  @Override
  public String toString() {
    return getPath() + ":" + getStart() + "+" + getLength();
  }
}
