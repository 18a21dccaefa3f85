package io.github.inputformats.internal.mapreduce;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.plan.PackedSplit;
import io.github.inputformats.internal.plan.SelfPlanning;
import io.github.inputformats.internal.scan.slice.FileOutline;
import io.github.inputformats.internal.scan.slice.FileSlice;
import io.github.inputformats.internal.scan.task.DecodedBlock;
import io.github.inputformats.internal.scan.task.Feed;
import io.github.inputformats.internal.scan.task.ScanSpec;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;

/** Hands out the rows of decoded blocks one by one. */
public final class RowRecordReader<K, V> extends RecordReader<K, V> {
  private final RecordInputFormat<K, V> inputFormat;
  private final RecordInputFormat.View<K, V> view;
  private @Nullable Feed<DecodedBlock> blocks;
  private @Nullable DecodedBlock block;
  private int row;
  private @Nullable K key;
  private @Nullable V value;

  RowRecordReader(RecordInputFormat<K, V> inputFormat) {
    this.inputFormat = inputFormat;
    view = inputFormat.view();
  }

  @Override
  public void initialize(InputSplit split, TaskAttemptContext task) throws IOException {
    Configuration conf = task.getConfiguration();
    try (Storage storage = new Storage(conf)) {
      ScanSpec spec = inputFormat.spec(inputFormat.options(conf), storage);
      blocks = spec.open(slices(split, spec, storage), conf);
    }
  }

  private static List<FileSlice> slices(InputSplit split, ScanSpec spec, Storage storage) {
    if (split instanceof PackedSplit packed) {
      return packed.slices();
    }
    if (split instanceof SliceSplit planned) {
      return List.of(planned.slice());
    }
    // This split was made by another class, such as Hadoop's CombineFileRecordReaderWrapper.
    FileSplit foreign = (FileSplit) split;
    FileSlice whole = FileSlice.whole(storage.file(storage.qualify(foreign.getPath().toString())));
    FileOutline outline = spec.settings().outline(spec.framing(), whole.file());
    // nline counts lines by their offsets, which a part of a compressed file does not know.
    boolean needsOffsets = spec.format() instanceof SelfPlanning;
    if (outline.cut(whole, Math.max(1, whole.length() / 2)).size() == 1
        || (needsOffsets && outline.cutsLoseOffsets())) {
      // A file that cannot be split belongs to the split at its start.
      return foreign.getStart() == 0 ? List.of(whole) : List.of();
    }
    return List.of(
        FileSlice.of(whole.file(), foreign.getStart(), foreign.getStart() + foreign.getLength()));
  }

  @Override
  public boolean nextKeyValue() {
    while (block == null || row == block.rows()) {
      block = requireNonNull(blocks, "initialize comes first").next();
      if (block == null) {
        return false;
      }
      row = 0;
    }
    key = view.key().of(block, row);
    value = view.value().of(block, row++);
    return true;
  }

  @Override
  public @Nullable K getCurrentKey() {
    return key;
  }

  @Override
  public @Nullable V getCurrentValue() {
    return value;
  }

  @Override
  public float getProgress() {
    return blocks == null ? 0 : blocks.progress();
  }

  @Override
  public void close() {
    if (blocks != null) {
      blocks.close();
    }
  }
}
