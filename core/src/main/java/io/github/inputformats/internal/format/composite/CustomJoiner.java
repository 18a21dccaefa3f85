package io.github.inputformats.internal.format.composite;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.option.Classes;
import io.github.inputformats.internal.plan.PackedSplit;
import io.github.inputformats.internal.redact.StoredValues;
import io.github.inputformats.internal.scan.task.Feed;
import io.github.inputformats.internal.scan.task.FeedRecordReader;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.join.ComposableInputFormat;
import org.apache.hadoop.mapreduce.lib.join.ComposableRecordReader;
import org.apache.hadoop.mapreduce.lib.join.CompositeInputSplit;
import org.apache.hadoop.mapreduce.lib.join.CompositeRecordReader;
import org.apache.hadoop.mapreduce.lib.join.JoinRecordReader;
import org.apache.hadoop.mapreduce.lib.join.TupleWritable;
import org.apache.hadoop.mapreduce.lib.join.WrappedRecordReader;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.jspecify.annotations.Nullable;

/** A join type of the user's own, run by Hadoop's join classes over our checked inputs. */
final class CustomJoiner implements Feed<Writable[]> {
  static final String DEFINE = "mapreduce.join.define.";

  private final CompositeRecordReader<WritableComparable<?>, Writable, ?> reader;
  private final @Nullable Writable[] row;
  private final boolean allEmpty;

  CustomJoiner(
      JoinSettings settings, List<SortedInput> inputs, KeyRules rules, Configuration conf) {
    inputs.forEach(SortedInput::advance);
    allEmpty = inputs.stream().noneMatch(SortedInput::hasKey);
    reader = create(settings, inputs.size(), rules, conf);
    row = new Writable[1 + (reader instanceof JoinRecordReader<?> ? inputs.size() : 1)];
    try {
      for (int i = 0; i < inputs.size(); i++) {
        reader.add(wrap(i, records(inputs.get(i)), rules));
      }
      reader.initialize(split(inputs.size()), task(conf));
    } catch (IOException
        | InterruptedException
        | ReflectiveOperationException
        | RuntimeException e) {
      throw failure(reader.getClass(), e);
    }
  }

  /** Creates the user's join reader, with no inputs yet. Only a JoinRecordReader gives tuples. */
  @SuppressWarnings("unchecked") // Hadoop's join classes take whatever Writables the inputs hold.
  static CompositeRecordReader<WritableComparable<?>, Writable, ?> create(
      JoinSettings settings, int inputs, KeyRules rules, Configuration conf) {
    String name = settings.join();
    String className = conf.getRaw(DEFINE + name);
    if (className == null) {
      throw new InputException(
          "Option join is %s, but must be inner, outer, override, or a type whose class the option %s%s names."
              .formatted(Messages.quote(name), DEFINE, name));
    }
    Class<?> type = Classes.named(className, "The join class");
    try {
      Object made = type;
      if (ComposableInputFormat.class.isAssignableFrom(type)) {
        made =
            ((InputFormat<?, ?>) Classes.instance(type, conf))
                .createRecordReader(split(inputs), task(conf));
      } else if (ComposableRecordReader.class.isAssignableFrom(type)) {
        Constructor<?> constructor =
            type.getDeclaredConstructor(int.class, Configuration.class, int.class, Class.class);
        constructor.setAccessible(true);
        made = constructor.newInstance(0, conf, inputs, rules.customComparator().orElse(null));
      }
      if (!(made instanceof CompositeRecordReader<?, ?, ?>)) {
        throw new InputException(
            "The join class "
                + className
                + " must be a CompositeRecordReader, such as a JoinRecordReader, or a ComposableInputFormat that creates one.");
      }
      return (CompositeRecordReader<WritableComparable<?>, Writable, ?>) made;
    } catch (IOException
        | InterruptedException
        | ReflectiveOperationException
        | RuntimeException e) {
      throw failure(type, e);
    }
  }

  /**
   * Hadoop hides this constructor, so it is called by reflection. The public way is Hadoop's join
   * expression parser, but all reads would share that parser's static registry.
   */
  @SuppressWarnings("unchecked")
  private static ComposableRecordReader<WritableComparable<?>, Writable> wrap(
      int id, RecordReader<Writable, Writable> records, KeyRules rules)
      throws ReflectiveOperationException {
    Constructor<?> constructor =
        WrappedRecordReader.class.getDeclaredConstructor(
            int.class, RecordReader.class, Class.class);
    constructor.setAccessible(true);
    return (ComposableRecordReader<WritableComparable<?>, Writable>)
        constructor.newInstance(id, records, rules.customComparator().orElse(null));
  }

  /** The inputs are open already, so a join class learns only their number from its split. */
  private static CompositeInputSplit split(int inputs) throws IOException, InterruptedException {
    CompositeInputSplit split = new CompositeInputSplit(inputs);
    for (int i = 0; i < inputs; i++) {
      split.add(new PackedSplit());
    }
    return split;
  }

  private static TaskAttemptContext task(Configuration conf) {
    return new TaskAttemptContextImpl(conf, new TaskAttemptID());
  }

  private static InputException failure(Class<?> type, Exception cause) {
    return InputException.behind(cause)
        .orElseGet(
            () ->
                new InputException(
                    "The join class "
                        + type.getName()
                        + " failed: "
                        + StoredValues.markMessage(cause),
                    cause));
  }

  @Override
  public @Nullable Writable @Nullable [] next() {
    try {
      if (allEmpty || !reader.nextKeyValue()) {
        return null;
      }
      row[0] = reader.getCurrentKey();
      Writable value = reader.getCurrentValue();
      for (int i = 1; i < row.length; i++) {
        row[i] = value;
        if (reader instanceof JoinRecordReader<?> && value instanceof TupleWritable tuple) {
          row[i] = tuple.has(i - 1) ? tuple.get(i - 1) : null;
        }
      }
      return row;
    } catch (IOException | InterruptedException | RuntimeException e) {
      throw failure(reader.getClass(), e);
    }
  }

  /** Wraps a sorted input as a Hadoop reader of key-value pairs. */
  private static RecordReader<Writable, Writable> records(SortedInput input) {
    AtomicInteger index = new AtomicInteger(-1);
    Feed<SortedInput> pairs =
        () -> {
          if (index.incrementAndGet() >= input.size()) {
            input.advance();
            index.set(0);
          }
          return input.hasKey() ? input : null;
        };
    return new FeedRecordReader<>(pairs, SortedInput::key, current -> current.value(index.get()));
  }
}
