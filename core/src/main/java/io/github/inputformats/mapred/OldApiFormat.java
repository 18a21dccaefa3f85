package io.github.inputformats.mapred;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.mapreduce.RecordInputFormat;
import io.github.inputformats.internal.mapreduce.RowRecordReader;
import io.github.inputformats.internal.mapreduce.SliceSplit;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** One of our formats behind the old API. Its splits are plain FileSplits. */
abstract class OldApiFormat<K> extends FileInputFormat<K, Text> {
  private final RecordInputFormat<K, Text> format;

  private final Supplier<K> newKey;
  private final BiConsumer<K, K> copyKey;

  OldApiFormat(RecordInputFormat<K, Text> format, Supplier<K> newKey, BiConsumer<K, K> copyKey) {
    this.format = format;
    this.newKey = newKey;
    this.copyKey = copyKey;
  }

  @Override
  protected FileStatus[] listStatus(JobConf job) throws IOException {
    return format.listStatus(new JobContextImpl(job, new JobID())).toArray(FileStatus[]::new);
  }

  @Override
  public InputSplit[] getSplits(JobConf job, int wantedSplits) throws IOException {
    List<FileStatus> files = List.of(listStatus(job));
    Set<Path> splittable = new HashSet<>();
    for (FileStatus file : files) {
      if (isSplitable(file.getPath().getFileSystem(job), file.getPath())) {
        splittable.add(file.getPath());
      }
    }
    List<SliceSplit> planned =
        format.getSplits(
            new JobContextImpl(job, new JobID()), files, splittable::contains, wantedSplits);
    InputSplit[] splits = new InputSplit[planned.size()];
    for (int i = 0; i < splits.length; i++) {
      SliceSplit split = planned.get(i);
      splits[i] =
          new FileSplit(split.getPath(), split.getStart(), split.getLength(), split.getLocations());
    }
    return splits;
  }

  @Override
  public RecordReader<K, Text> getRecordReader(InputSplit split, JobConf job, Reporter reporter)
      throws IOException {
    FileSplit file = (FileSplit) split;
    RowRecordReader<K, Text> rows = format.rows();
    rows.initialize(
        new org.apache.hadoop.mapreduce.lib.input.FileSplit(
            file.getPath(), file.getStart(), file.getLength(), null),
        new TaskAttemptContextImpl(job, new TaskAttemptID()));
    return new RecordReader<>() {
      @Override
      public boolean next(K key, Text value) {
        boolean found = rows.nextKeyValue();
        if (found) {
          copyKey.accept(requireNonNull(rows.getCurrentKey()), key);
          value.set(requireNonNull(rows.getCurrentValue()));
        }
        return found;
      }

      @Override
      public K createKey() {
        return newKey.get();
      }

      @Override
      public Text createValue() {
        return new Text();
      }

      @Override
      public long getPos() {
        return file.getStart() + (long) (getProgress() * (double) file.getLength());
      }

      @Override
      public float getProgress() {
        return rows.getProgress();
      }

      @Override
      public void close() {
        rows.close();
      }
    };
  }
}
