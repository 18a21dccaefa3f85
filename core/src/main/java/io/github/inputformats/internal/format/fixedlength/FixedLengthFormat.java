package io.github.inputformats.internal.format.fixedlength;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.format.ExtraBytes;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.RecordLength;
import io.github.inputformats.internal.format.common.SingleColumn;
import io.github.inputformats.internal.format.edge.BinaryEdges;
import io.github.inputformats.internal.format.edge.Edges;
import io.github.inputformats.internal.format.edge.SizeOption;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.decode.LayoutDecoding;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.redact.StoredValues;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.Format;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.internal.scan.ResolvedFormat;
import io.github.inputformats.internal.scan.ScanNeeds;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Records of one length, as bytes or as a layout's fields. */
public final class FixedLengthFormat implements Format {
  /** What to do with bytes after the last whole record. */
  public enum PartialRecord {
    FAIL,
    DROP
  }

  public static final String VALUE = "value";

  public static final Option<PartialRecord> PARTIAL_RECORD =
      Option.choice(
              "partialRecord",
              "bytes after the last whole record: fail or drop",
              PartialRecord.class)
          .orElse("fail");

  private static final Option<Long> PLAIN_COUNT =
      Option.size("recordCount", "the records in each file", 0, Long.MAX_VALUE / 2);
  public static final Option<String> RECORD_COUNT = SizeOption.option(PLAIN_COUNT);
  private static final Option<String> RECORD_LENGTH = SizeOption.option(RecordLength.OPTION);

  @Override
  public List<Option<?>> options() {
    return Option.all(
        ReadOptions.COMMON,
        List.of(
            Compression.OPTION,
            Encodings.OPTION,
            RECORD_LENGTH,
            RECORD_COUNT,
            PARTIAL_RECORD,
            ExtraBytes.OPTION),
        BinaryEdges.OPTIONS,
        LayoutOptions.ALL);
  }

  @Override
  public boolean numbersRecords() {
    return true;
  }

  @Override
  public ResolvedFixedLength resolve(Options options, Inputs inputs) {
    BinaryEdges edges = BinaryEdges.of(options);
    Edges layouts = edges.layouts();
    Optional<RecordSchema> schema =
        LayoutOptions.schema(layouts.forRecords(options), inputs.storage());
    if (schema.isEmpty() && layouts.isEmpty()) {
      options.refuse(
          "without a layout, since value is bytes. For text, give a layout such as 'value text(80)'",
          Encodings.OPTION);
    }
    boolean dropsPartial = options.get(PARTIAL_RECORD) == PartialRecord.DROP;
    if (dropsPartial) {
      options.refuse(
          "beside partialRecord=drop. To keep the records of a cut file, leave it out",
          RECORD_COUNT);
    }
    return new ResolvedFixedLength(
        edges,
        length(options, schema, layouts),
        options.has(RECORD_COUNT)
            ? SizeOption.of(options, PLAIN_COUNT, layouts.header(), layouts.footer())
            : SizeOption.of(RECORD_COUNT.key(), FileShape.UNCOUNTED),
        new FixedLengthFraming.Settings(
            schema.orElse(null),
            options.get(Compression.OPTION),
            dropsPartial,
            options.has(BinaryEdges.HEADER_BYTES) || options.has(Edges.HEADER)),
        rest(options, layouts));
  }

  private static FileShape.Rest rest(Options options, Edges layouts) {
    if (!options.has(RECORD_COUNT)) {
      options.refuse("without recordCount", ExtraBytes.OPTION);
    }
    if (options.get(ExtraBytes.OPTION) == ExtraBytes.IGNORE) {
      return FileShape.Rest.ANYTHING;
    }
    return layouts.footer().isEmpty() ? FileShape.Rest.TWO_BYTES : FileShape.Rest.NOTHING;
  }

  private static SizeOption length(Options options, Optional<RecordSchema> schema, Edges layouts) {
    Options plain = options;
    if (options.has(RECORD_LENGTH)) {
      SizeOption given =
          SizeOption.of(options, RecordLength.OPTION, layouts.header(), Optional.empty());
      if (given.constant().isEmpty()) {
        return given;
      }
      plain = options.with(RECORD_LENGTH, given.constant().getAsLong());
    }
    return SizeOption.of(RECORD_LENGTH.key(), RecordLength.of(plain, schema));
  }

  /** The options, resolved. */
  public record ResolvedFixedLength(
      BinaryEdges edges,
      SizeOption length,
      SizeOption count,
      FixedLengthFraming.Settings settings,
      FileShape.Rest rest)
      implements ResolvedFormat {
    @Override
    public Framing framing(ScanNeeds needs) {
      Framing typical =
          framing(
              edges.headerBytes().constant().orElse(0),
              length.constant().orElse(1),
              count.constant().orElse(FileShape.UNCOUNTED),
              needs);
      return edges.framing(
          typical,
          found -> framing(found.headerBytes(), lengthIn(found), found.valueOf(count), needs),
          settings.compression(),
          !needs.skipsDamage());
    }

    /** The shape of every file; empty if a header or a count has a say in it. */
    public Optional<FileShape> constantShape() {
      OptionalLong header = edges.headerBytes().constant();
      return header.isPresent()
              && length.constant().isPresent()
              && count.constant().equals(OptionalLong.of(FileShape.UNCOUNTED))
          ? Optional.of(
              new FileShape(
                  header.getAsLong(),
                  (int) length.constant().getAsLong(),
                  edges.footerBytes(),
                  FileShape.UNCOUNTED,
                  rest))
          : Optional.empty();
    }

    private Framing framing(long header, long recordLength, long records, ScanNeeds needs) {
      return new FixedLengthFraming(
          new FileShape(header, (int) recordLength, edges.footerBytes(), records, rest),
          settings,
          needs);
    }

    private long lengthIn(BinaryEdges.Found file) {
      long found = file.valueOf(length);
      int least = Math.max(1, RecordLength.least(Optional.ofNullable(settings.schema())));
      if (found < least) {
        throw CorruptFileException.orMisread(
            file.path(),
            "its header gives a recordLength of %s, but a record needs at least %s bytes."
                .formatted(StoredValues.mark(found), least));
      }
      if (found > edges.recordLimit()) {
        throw Messages.overRecordLimitOrMisread(
            file.path(),
            "the recordLength of " + StoredValues.mark(found) + " that its header gives",
            found,
            edges.recordLimit());
      }
      return found;
    }

    @Override
    public Decoding decoding() {
      RecordSchema schema = settings.schema();
      return edges.around(schema == null ? SingleColumn.BYTES : new LayoutDecoding(schema));
    }
  }
}
