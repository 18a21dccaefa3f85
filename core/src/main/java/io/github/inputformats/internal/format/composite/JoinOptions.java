package io.github.inputformats.internal.format.composite;

import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.format.keyvalue.KeyValueFormat;
import io.github.inputformats.internal.format.lines.LineOptions;
import io.github.inputformats.internal.format.sequencefile.SequenceFileFormat;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.io.list.FileLister;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.option.Redact;
import io.github.inputformats.internal.scan.ReadOptions;
import java.util.List;
import org.apache.hadoop.mapreduce.lib.join.CompositeInputFormat;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;

/** The options of {@code composite}. */
public final class JoinOptions {
  /** The format of the join's inputs. */
  enum InputKind {
    KEYVALUE,
    SEQUENCEFILE
  }

  static final String UNCHECKED = "unchecked";

  static final Option<String> JOIN =
      Option.text("join", "inner, outer, override, or a type defined with mapreduce.join.define.*")
          .orElse("inner");
  static final Option<InputKind> INPUT_FORMAT =
      Option.choice("inputFormat", "what the inputs are: keyvalue or sequencefile", InputKind.class)
          .orElse("keyvalue");
  static final Option<String> PARTITIONER =
      Option.text("partitioner", "the Partitioner that cut the inputs into parts, or unchecked")
          .orElse(HashPartitioner.class.getName());
  static final Option<String> COMPARATOR =
      Option.text("keyComparator", "the WritableComparator that the inputs are sorted by")
          .alias(CompositeInputFormat.JOIN_COMPARATOR);

  static final Option<?>[] TEXT_ONLY = {
    KeyValueFormat.SEPARATOR,
    LineOptions.SEPARATOR,
    LineOptions.HEADER_LINES,
    LineOptions.FOOTER_LINES,
    Encodings.OPTION,
    Compression.OPTION
  };

  /**
   * ignoreCorruptFiles and ignoreMissingFiles are left out, since skipping a part of one input
   * would change the rows joined from the others.
   */
  public static final List<Option<?>> ALL =
      Option.all(
          List.of(
              JOIN,
              INPUT_FORMAT,
              PARTITIONER,
              COMPARATOR,
              SequenceFileFormat.AS,
              ReadOptions.MAX_RECORD_BYTES,
              Redact.OPTION),
          List.of(TEXT_ONLY),
          FileLister.OPTIONS);

  private JoinOptions() {}

  static boolean readsText(Options options) {
    return options.get(INPUT_FORMAT) == InputKind.KEYVALUE;
  }
}
