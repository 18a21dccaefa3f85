package io.github.inputformats.internal.format.fixedlength;

import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.decode.LayoutDecoding;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.Demand;
import io.github.inputformats.internal.scan.Format;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.internal.scan.ResolvedFormat;
import io.github.inputformats.internal.scan.SingleColumn;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Records of one length, as bytes or as a layout's fields. */
public final class FixedLengthFormat implements Format {
  /** What to do with bytes after the last whole record. */
  public enum PartialRecord {
    FAIL,
    DROP
  }

  public static final String VALUE = "value";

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
            LayoutOptions.RECORD_LENGTH,
            HEADER_BYTES,
            FOOTER_BYTES,
            PARTIAL_RECORD),
        LayoutOptions.ALL);
  }

  @Override
  public boolean numbersRecords() {
    return true;
  }

  @Override
  public ResolvedFormat resolve(Options options, Evidence evidence) {
    Optional<RecordSchema> schema = LayoutOptions.schema(options, evidence.storage());
    FileShape shape =
        new FileShape(
            options.get(HEADER_BYTES),
            LayoutOptions.recordLength(options, schema),
            options.get(FOOTER_BYTES));
    if (schema.isEmpty()) {
      options.refuse(
          "without a layout, since value is bytes. For text, give a layout such as 'value text(80)'",
          Encodings.OPTION);
    }
    return new Resolved(
        shape,
        schema.orElse(null),
        options.get(Compression.OPTION),
        options.get(PARTIAL_RECORD) == PartialRecord.DROP);
  }

  record Resolved(
      FileShape shape, @Nullable RecordSchema schema, Compression compression, boolean dropsPartial)
      implements ResolvedFormat {
    @Override
    public Framing framing(Demand demand) {
      return new FixedLengthFraming(this, demand);
    }

    @Override
    public Decoding decoding() {
      return schema == null ? SingleColumn.BYTES : new LayoutDecoding(schema);
    }
  }
}
