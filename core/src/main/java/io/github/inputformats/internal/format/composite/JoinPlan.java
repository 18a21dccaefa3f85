package io.github.inputformats.internal.format.composite;

import static java.util.stream.Collectors.joining;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.Member;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.sequencefile.SequenceFileFormat;
import io.github.inputformats.internal.format.sequencefile.WritableKind;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.Storage;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.FileSlice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.join.JoinRecordReader;

/**
 * A join, checked and ready to run.
 *
 * @param options with the inputs' classes added
 */
public record JoinPlan(Options options, StructOf columns, List<PartsSplit> splits) {
  /** Whether a MapFile directory is one part. */
  public static boolean readsMapFiles(Options options) {
    return !JoinOptions.readsText(options);
  }

  /**
   * Plans the join of the inputs at {@code paths}, whose parts {@code lister} finds in name order.
   */
  public static JoinPlan of(
      Options given,
      List<String> paths,
      Function<String, List<SourceFile>> lister,
      Storage storage) {
    if (paths.size() < 2) {
      throw new InputException(
          "A composite join needs two or more inputs, each a path of load, but was given "
              + paths.size()
              + ".");
    }
    if (JoinOptions.readsText(given)) {
      given.refuse("unless inputFormat is sequencefile", SequenceFileFormat.AS);
    } else {
      given.refuse("unless inputFormat is keyvalue", JoinOptions.TEXT_ONLY);
    }
    if (given.get(SequenceFileFormat.AS) == SequenceFileFormat.As.BINARY) {
      given.refuse("as binary in a join", SequenceFileFormat.AS);
    }
    List<List<SourceFile>> inputs = paths.stream().map(lister).toList();
    int parts = inputs.get(0).size();
    for (int i = 0; i < inputs.size(); i++) {
      if (inputs.get(i).isEmpty()) {
        throw new InputException(paths.get(i) + " has no parts to join. Check the path.");
      }
      if (inputs.get(i).size() != parts) {
        throw new InputException(
            paths.get(0)
                + " has "
                + parts
                + " parts, but "
                + paths.get(i)
                + " has "
                + inputs.get(i).size()
                + ". A part is missing, or the inputs were not partitioned alike.");
      }
    }
    Options options = withClasses(given, inputs, storage);
    List<PartsSplit> splits =
        IntStream.range(0, parts)
            .mapToObj(
                part ->
                    new PartsSplit(
                        inputs.stream().map(input -> FileSlice.whole(input.get(part))).toList(),
                        part,
                        parts))
            .toList();
    return new JoinPlan(options, columns(options, storage.conf()), splits);
  }

  private static Options withClasses(
      Options given, List<List<SourceFile>> inputs, Storage storage) {
    Options text =
        given
            .with(SequenceFileFormat.KEY_CLASS, Text.class.getName())
            .with(SequenceFileFormat.VALUE_CLASS, Text.class.getName());
    List<Options> found =
        inputs.stream()
            .map(files -> JoinOptions.format(given).resolve(text, () -> files, storage))
            .toList();
    String keyClass = found.get(0).get(SequenceFileFormat.KEY_CLASS);
    for (int i = 1; i < found.size(); i++) {
      String other = found.get(i).get(SequenceFileFormat.KEY_CLASS);
      if (!other.equals(keyClass)) {
        throw new InputException(
            inputs.get(0).get(0).path()
                + " has "
                + keyClass
                + " keys, but "
                + inputs.get(i).get(0).path()
                + " has "
                + other
                + " keys. A join needs one key type.");
      }
    }
    return given
        .with(SequenceFileFormat.KEY_CLASS, keyClass)
        .with(
            JoinOptions.VALUE_CLASSES,
            found.stream()
                .map(input -> input.get(SequenceFileFormat.VALUE_CLASS))
                .collect(joining(",")));
  }

  private static StructOf columns(Options options, Configuration conf) {
    KeyRules rules = new KeyRules(options, conf);
    List<String> valueClasses = JoinOptions.valueClasses(options);
    Function<String, ColumnType> type =
        name ->
            JoinOptions.asText(options)
                ? ColumnType.Scalar.STRING
                : WritableKind.of(name).columnType();
    boolean oneValue =
        builtIn(options, conf)
            .map(join -> join == MergeJoiner.Type.OVERRIDE)
            .orElseGet(
                () ->
                    !(CustomJoiner.create(options, valueClasses.size(), rules, conf)
                        instanceof JoinRecordReader<?>));
    if (oneValue && valueClasses.stream().distinct().count() > 1) {
      throw new InputException(
          "The join "
              + options.get(JoinOptions.JOIN)
              + " gives one value column, but the inputs' values are "
              + String.join(" and ", valueClasses)
              + ". Use an outer join.");
    }
    List<Member> members =
        new ArrayList<>(
            List.of(new Member("key", type.apply(options.get(SequenceFileFormat.KEY_CLASS)))));
    for (int i = 0; i < (oneValue ? 1 : valueClasses.size()); i++) {
      members.add(
          new Member(oneValue ? "value" : "value_" + (i + 1), type.apply(valueClasses.get(i))));
    }
    return new StructOf(members);
  }

  /** As in Hadoop, a user's definition replaces a built-in type of the same name. */
  static Optional<MergeJoiner.Type> builtIn(Options options, Configuration conf) {
    String name = options.get(JoinOptions.JOIN);
    return Arrays.stream(MergeJoiner.Type.values())
        .filter(
            type ->
                type.name().equalsIgnoreCase(name)
                    && conf.getRaw(CustomJoiner.DEFINE + name) == null)
        .findFirst();
  }
}
