package io.github.inputformats.internal.format.composite;

import io.github.inputformats.internal.plan.PackedSplit;
import io.github.inputformats.internal.scan.FileSlice;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;

/** Part {@code part} of {@code parts}, of every input. */
public final class PartsSplit extends InputSplit implements Writable {
  private final PackedSplit files;
  private int part;
  private int parts;

  /** For deserialization. */
  public PartsSplit() {
    this(List.of(), 0, 0);
  }

  PartsSplit(List<FileSlice> files, int part, int parts) {
    this.files = new PackedSplit(files);
    this.part = part;
    this.parts = parts;
  }

  List<FileSlice> files() {
    return files.slices();
  }

  int part() {
    return part;
  }

  int parts() {
    return parts;
  }

  @Override
  public long getLength() {
    return files.getLength();
  }

  @Override
  public String[] getLocations() {
    return files.getLocations();
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeInt(part);
    out.writeInt(parts);
    files.write(out);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    part = in.readInt();
    parts = in.readInt();
    files.readFields(in);
  }
}
