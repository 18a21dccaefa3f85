package io.github.inputformats.internal.plan;

import io.github.inputformats.internal.scan.slice.FileSlice;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;

/**
 * The slices of one task. It is a CombineFileSplit so that Spark takes the bytes read from the file
 * system's statistics, not from the split's length.
 */
public final class PackedSplit extends CombineFileSplit {
  private static final int MOST_HOSTS = 3;

  private List<FileSlice> slices;

  /** For deserialization. */
  public PackedSplit() {
    this(List.of());
  }

  public PackedSplit(List<FileSlice> slices) {
    this.slices = slices;
  }

  public List<FileSlice> slices() {
    return slices;
  }

  /** At least 1, since Spark drops a split of length 0, and an empty file can be a row. */
  @Override
  public long getLength() {
    return Math.max(1, slices.stream().mapToLong(FileSlice::length).sum());
  }

  @Override
  public long getLength(int index) {
    return slices.get(index).length();
  }

  @Override
  public long[] getLengths() {
    return slices.stream().mapToLong(FileSlice::length).toArray();
  }

  @Override
  public long getOffset(int index) {
    return slices.get(index).start();
  }

  @Override
  public long[] getStartOffsets() {
    return slices.stream().mapToLong(FileSlice::start).toArray();
  }

  @Override
  public int getNumPaths() {
    return slices.size();
  }

  @Override
  public Path getPath(int index) {
    return slices.get(index).file().hadoopPath();
  }

  @Override
  public Path[] getPaths() {
    return slices.stream().map(slice -> slice.file().hadoopPath()).toArray(Path[]::new);
  }

  /** The hosts that hold most of the bytes. */
  @Override
  public String[] getLocations() {
    Map<String, Long> bytes = new TreeMap<>();
    for (FileSlice slice : slices) {
      slice
          .file()
          .nodes(slice.start(), slice.end())
          .forEach(node -> bytes.merge(node.host(), slice.length(), Long::sum));
    }
    return bytes.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(MOST_HOSTS)
        .map(Map.Entry::getKey)
        .toArray(String[]::new);
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeInt(slices.size());
    for (FileSlice slice : slices) {
      slice.write(out);
    }
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    slices = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      slices.add(FileSlice.read(in));
    }
  }

  @Override
  public String toString() {
    if (slices.isEmpty()) {
      return "no files";
    }
    return slices.get(0).file().path()
        + ":"
        + getOffset(0)
        + "+"
        + getLength(0)
        + (slices.size() > 1 ? " and " + (slices.size() - 1) + " more" : "");
  }
}
