package io.github.inputformats.nline;

import io.github.inputformats.internal.format.nline.NLineFormat;
import io.github.inputformats.text.TextInputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;

/** N lines a split, keyed by their offset. N is counted after decompression. */
public class NLineInputFormat extends TextInputFormat {
  public static final String LINES_PER_MAP = "mapreduce.input.lineinputformat.linespermap";

  public NLineInputFormat() {
    super(new NLineFormat());
  }

  public static void setNumLinesPerSplit(Job job, int lines) {
    job.getConfiguration().setInt(LINES_PER_MAP, lines);
  }

  public static int getNumLinesPerSplit(JobContext job) {
    return job.getConfiguration().getInt(LINES_PER_MAP, 1);
  }
}
