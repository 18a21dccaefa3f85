package io.github.inputformats.internal.format.fixedlength;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.Storage;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.decode.LaidRecords;
import io.github.inputformats.internal.layout.decode.LayoutDecoding;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.plan.BlockInputFormat;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.internal.scan.SingleColumn;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Records of one length, as bytes or as a layout's fields. */
public final class FixedLengthFormat extends BlockInputFormat {
  /** What to do with bytes after the last whole record. */
  public enum PartialRecord {
    FAIL,
    DROP
  }

  public static final String VALUE = "value";
  public static final Option<Integer> RECORD_LENGTH =
      Option.count(
              "recordLength",
              "the bytes in a record; a layout that describes all of them gives it",
              1)
          .alias(org.apache.hadoop.mapreduce.lib.input.FixedLengthInputFormat.FIXED_RECORD_LENGTH);
  public static final Option<Long> HEADER_BYTES =
      Option.size("headerBytes", "bytes to skip at the start of each file", 0, Long.MAX_VALUE / 2)
          .orElse("0");
  public static final Option<Long> FOOTER_BYTES =
      Option.size(
              "footerBytes",
              "bytes to skip at the end of each file",
              0,
              ReadOptions.DEFAULT_RECORD_LIMIT)
          .orElse("0");
  public static final Option<PartialRecord> PARTIAL_RECORD =
      Option.choice(
              "partialRecord",
              "bytes after the last whole record: fail or drop",
              PartialRecord.class)
          .orElse("fail");

  @Override
  public List<Option<?>> options() {
    return Option.all(
        ReadOptions.COMMON,
        List.of(
            Compression.OPTION,
            Encodings.OPTION,
            RECORD_LENGTH,
            HEADER_BYTES,
            FOOTER_BYTES,
            PARTIAL_RECORD),
        LayoutOptions.ALL);
  }

  @Override
  public Options resolve(Options options, Supplier<List<SourceFile>> files, Storage storage) {
    return LayoutOptions.withCopybookText(options, storage);
  }

  @Override
  public boolean numbersRecords() {
    return true;
  }

  @Override
  public Framing framing(Options options) {
    Optional<Layout> layout = LayoutOptions.layout(options);
    return new FixedLengthFraming(
        new FileShape(
            options.get(HEADER_BYTES), recordLength(options, layout), options.get(FOOTER_BYTES)),
        layout,
        options);
  }

  @Override
  public Decoding decoding(Options options) {
    Optional<Layout> layout = LayoutOptions.layout(options);
    if (layout.isPresent()) {
      return new LayoutDecoding(
          layout.get(), options, options.get(Encodings.OPTION), LaidRecords::new);
    }
    options.refuse(
        "without a layout, since value is bytes. For text, give a layout such as 'value text(80)'",
        Encodings.OPTION);
    return new SingleColumn(VALUE, ColumnType.Scalar.BINARY, () -> SingleColumn::pointAtSpans);
  }

  /** The record length that the options give, checked against the layout and the limit. */
  public static int recordLength(Options options, Optional<Layout> layout) {
    int described = layout.map(Layout::width).orElse(0);
    if (!options.has(RECORD_LENGTH) && layout.isPresent() && layout.get().hasGaps()) {
      throw new InputException(
          "Option recordLength is required: the layout's at leaves a gap, so it describes only part of a record. Its last field ends at "
              + described
              + ".");
    }
    int length =
        layout.isPresent()
            ? options.find(RECORD_LENGTH).orElse(described)
            : options.get(RECORD_LENGTH);
    if (length < described) {
      throw new InputException(
          "Option recordLength is "
              + length
              + ", but the layout needs "
              + described
              + " bytes. Correct one of them.");
    }
    if (length > ReadOptions.recordLimit(options)) {
      throw Messages.overRecordLimit(
          "Option recordLength",
          "a record of " + length + " bytes",
          ReadOptions.recordLimit(options));
    }
    return length;
  }
}
