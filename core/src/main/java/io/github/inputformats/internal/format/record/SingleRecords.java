package io.github.inputformats.internal.format.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.format.ExtraBytes;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.RecordLength;
import io.github.inputformats.internal.format.lines.LineOptions;
import io.github.inputformats.internal.format.lines.LineSettings;
import io.github.inputformats.internal.format.variablelength.VariableLengthSettings;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.encode.RecordEncoder;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.option.Redact;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.internal.scan.RecordBlock;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The options of records that come one at a time, and not in a file. They are decoded and encoded
 * by the code of the file formats.
 *
 * @param length the option {@code recordLength}, or 0 if each record is as long as its type
 * @param lines set if the records are text, which follows the rules of {@code lines}. Bytes follow
 *     those of {@code variablelength}.
 * @param origin what messages name in place of a file
 */
public record SingleRecords(
    RecordSchema schema,
    boolean allowsExtra,
    int length,
    @Nullable LineSettings lines,
    Redact redact,
    String origin)
    implements Serializable {
  public static final List<Option<?>> BYTES_OPTIONS =
      Option.all(
          LayoutOptions.ALL,
          List.of(Encodings.OPTION, ExtraBytes.OPTION, RecordLength.OPTION, Redact.OPTION));
  public static final List<Option<?>> TEXT_OPTIONS =
      Option.all(
          LayoutOptions.ALL,
          List.of(Encodings.OPTION, LineOptions.EXTRA_TEXT, LineOptions.WIDTHS, Redact.OPTION));
  public static final List<Option<?>> WRITE_OPTIONS =
      Option.all(BYTES_OPTIONS, List.of(LayoutOptions.WRITE_NULLS));

  public static SingleRecords of(Options options, boolean isText, String origin, Storage storage) {
    if (!LayoutOptions.hasLayout(options)) {
      throw new InputException(
          origin
              + " needs one of the options layout, layoutFile, dtype, copybook and copybookText.");
    }
    LineSettings lines = isText ? LineSettings.of(options, storage) : null;
    RecordSchema schema =
        (lines == null ? LayoutOptions.schema(options, storage) : lines.schema()).orElseThrow();
    if (schema.mode() == RecordSchema.Mode.DROPMALFORMED) {
      throw new InputException(
          origin
              + " cannot drop a row. Set mode to PERMISSIVE, and keep the records whose _errors is null.");
    }
    if (!schema.tree().isEmpty()) {
      throw new InputException(
          origin + " sees one record at a time, so no field can have carry, under, first or last.");
    }
    if (schema.mode() == RecordSchema.Mode.PERMISSIVE && schema.hasColumn(Layout.ERRORS)) {
      throw new InputException(
          "The layout has a field named _errors, which mode=PERMISSIVE adds itself. Rename the field.");
    }
    return new SingleRecords(
        schema,
        options.get(ExtraBytes.OPTION) == ExtraBytes.IGNORE,
        options.has(RecordLength.OPTION) ? RecordLength.of(options, Optional.of(schema)) : 0,
        lines,
        Redact.of(options),
        origin);
  }

  /** Where a written record ends. It is never cut short, since its reader may expect all of it. */
  public RecordEncoder.Ending ending() {
    return length > 0 ? RecordEncoder.Ending.FIXED : RecordEncoder.Ending.LAST_FIELD;
  }

  /** The length of a written record, or the most that it may have. */
  public int mostBytes() {
    return length > 0 ? length : (int) ReadOptions.DEFAULT_RECORD_LIMIT;
  }

  /** The layout's fields, followed by {@code _errors} under PERMISSIVE. */
  public StructOf columns() {
    return schema.columns().and(decoding().shape().perRecord());
  }

  private Decoding decoding() {
    return lines == null
        ? VariableLengthSettings.decodingOf(schema, allowsExtra)
        : lines.decoding();
  }

  /** Decodes one record after another into the first slot of the same columns. */
  public final class Decoder {
    private final BlockDecoder decoder = decoding().decoder(columns());
    private final RecordBlock block =
        RecordBlock.of(new SourceFile(origin, 0, 0, false, List.of()), new byte[0], 0);

    public List<Column> values() {
      return decoder.columns();
    }

    /** Decodes a record; false for a blank line. The columns may point into the bytes. */
    public boolean decode(byte[] bytes, int from, int to) {
      block.starts()[0] = from;
      block.ends()[0] = to;
      block.hold(bytes, block.starts(), block.ends(), 1, 1);
      block.locate(-from, null);
      try {
        return decoder.decode(block) == 1;
      } catch (InputException e) {
        throw redact.from(e);
      }
    }

    /** Like {@link #decode}, for a line of UTF-8 text that may include its line end. */
    public boolean decodeLine(byte[] utf8) {
      int end = utf8.length;
      while (end > 0 && (utf8[end - 1] == '\n' || utf8[end - 1] == '\r')) {
        end--;
      }
      Charset charset = requireNonNull(lines).blockCharset();
      if (charset.equals(UTF_8)) {
        return decode(utf8, 0, end);
      }
      byte[] stored =
          Encodings.encode(Arrays.copyOf(utf8, end), charset)
              .orElseThrow(
                  () ->
                      redact.from(
                          new InputException(
                              "%s: the text %s has a character that is not in %s. Set encoding to UTF-8."
                                  .formatted(
                                      origin,
                                      Messages.quoteStored(new String(utf8, UTF_8)),
                                      charset))));
      return decode(stored, 0, stored.length);
    }
  }

  /** A new decoder, which only one thread may use. */
  public Decoder decoder() {
    return new Decoder();
  }
}
