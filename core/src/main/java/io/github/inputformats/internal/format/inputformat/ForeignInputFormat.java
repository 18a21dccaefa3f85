package io.github.inputformats.internal.format.inputformat;

import static java.util.stream.Collectors.joining;

import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.list.FileLister;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.option.Redact;
import io.github.inputformats.internal.option.Serialized;
import io.github.inputformats.internal.plan.PlannedInputFormat;
import io.github.inputformats.internal.plan.ValueSplit;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.internal.scan.task.Feed;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.join.CompositeInputFormat;
import org.apache.hadoop.util.StringUtils;

/** Runs the InputFormat that the {@code class} option names. */
public final class ForeignInputFormat extends PlannedInputFormat<ForeignRecords> {
  public static final Option<String> CLASS =
      Option.text("class", "the full name of an InputFormat of the mapreduce or the mapred API");
  public static final List<Option<?>> OPTIONS =
      Option.all(
          List.of(CLASS, ReadOptions.SPLITTABLE, ReadOptions.MAX_PARTITION_BYTES, Redact.OPTION),
          FileLister.OPTIONS);

  /**
   * The format's splits. A FileInputFormat gets the files that {@code lister} finds, and any other
   * format gets the paths as they are. The lister's argument says whether a MapFile's folder counts
   * as one file.
   */
  public static List<ValueSplit> plan(
      Options options,
      Configuration conf,
      List<String> paths,
      Function<Boolean, List<SourceFile>> lister,
      int parallelism) {
    JobConf job = new JobConf(conf);
    String className = options.get(CLASS);
    Api api = Api.of(className, job);
    if (!paths.isEmpty()) {
      // Glob characters and braces are escaped, since Hadoop takes each path as a glob and expands
      // ${...} in it as a setting.
      List<String> given =
          api.readsFiles()
              ? lister.apply(api.readsMapFiles()).stream()
                  .map(file -> file.path().replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0"))
                  .toList()
              : paths;
      if (given.isEmpty()) {
        return List.of();
      }
      job.set(
          FileInputFormat.INPUT_DIR,
          given.stream().map(StringUtils::escapeString).collect(joining(",")));
    }
    if (!options.get(ReadOptions.SPLITTABLE)) {
      job.setLong(FileInputFormat.SPLIT_MINSIZE, Long.MAX_VALUE);
      job.unset(FileInputFormat.SPLIT_MAXSIZE);
    } else {
      options
          .find(ReadOptions.MAX_PARTITION_BYTES)
          .ifPresent(size -> job.setLong(FileInputFormat.SPLIT_MAXSIZE, size));
    }
    try {
      List<ValueSplit> splits = api.splits(job, parallelism);
      // The old API takes a number of splits, not a size.
      long total = splits.stream().mapToLong(ValueSplit::getLength).sum();
      long wanted =
          total / options.find(ReadOptions.MAX_PARTITION_BYTES).orElse(Long.MAX_VALUE) + 1;
      return api instanceof OldApi && wanted > Math.max(parallelism, splits.size())
          ? api.splits(job, (int) Math.min(Integer.MAX_VALUE, wanted))
          : splits;
    } catch (IOException | InterruptedException e) {
      throw ForeignRecords.failure(
          className
              + " could not plan its splits"
              + (paths.isEmpty() ? " (it was given no path)" : ""),
          e);
    }
  }

  /** The paths that a format reads, as far as Hadoop's own settings and its splits show them. */
  public static List<String> inputPaths(List<ValueSplit> splits, Configuration conf) {
    Stream<String> set =
        Arrays.stream(StringUtils.split(conf.get(FileInputFormat.INPUT_DIR, "")))
            .map(StringUtils::unEscapeString);
    Stream<String> several =
        Arrays.stream(conf.get(MultipleInputs.DIR_FORMATS, "").split(",", -1))
            .map(input -> input.replaceFirst(";.*", ""));
    Stream<String> joined =
        Stream.of(CompositeInputFormat.JOIN_EXPR, "mapred.join.expr")
            .flatMap(key -> Pattern.compile("\"([^\"]+)\"").matcher(conf.get(key, "")).results())
            .map(quoted -> quoted.group(1));
    Stream<String> ofSplits =
        splits.stream()
            .flatMap(split -> ValueSplit.valueOf(split, ForeignSplit.class).files().stream());
    return Stream.of(set, several, joined, ofSplits)
        .flatMap(paths -> paths)
        .filter(path -> !path.isEmpty())
        .distinct()
        .toList();
  }

  @Override
  protected Feed<ForeignRecords> open(InputSplit split, TaskAttemptContext task) {
    Configuration conf = task.getConfiguration();
    return new ForeignRecords(
        Serialized.from(conf, String.class), split, conf, task.getTaskAttemptID());
  }
}
