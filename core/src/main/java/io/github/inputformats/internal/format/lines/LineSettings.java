package io.github.inputformats.internal.format.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.charset.Encoding;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.column.match.Literal;
import io.github.inputformats.internal.column.match.Operator;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.common.SingleColumn;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.field.Bytes;
import io.github.inputformats.internal.layout.field.FieldPath;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.ReadOptions;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a file is cut into lines, and the lines' layout if they have one.
 *
 * @param separator null for LF, CRLF and CR
 */
public record LineSettings(
    Encoding encoding,
    Compression compression,
    @Nullable String separator,
    int headerLines,
    int footerLines,
    int linesPerRecord,
    int recordLimit,
    @Nullable FixedWidth fixedWidth)
    implements Serializable {
  /**
   * The fields of a line.
   *
   * @param widths null if the user did not say
   */
  record FixedWidth(
      RecordSchema schema, LineOptions.@Nullable Widths widths, boolean allowsExtraText)
      implements Serializable {}

  public static LineSettings of(Options options, Storage storage) {
    return new LineSettings(
        Encoding.of(options),
        options.get(Compression.OPTION),
        options.find(LineOptions.SEPARATOR).orElse(null),
        options.get(LineOptions.HEADER_LINES),
        options.get(LineOptions.FOOTER_LINES),
        options.find(LineOptions.LINES_PER_RECORD).orElse(1),
        ReadOptions.recordLimit(options),
        fixedWidth(options, storage));
  }

  private static @Nullable FixedWidth fixedWidth(Options options, Storage storage) {
    RecordSchema schema = LayoutOptions.schema(options, storage).orElse(null);
    if (schema == null) {
      options.refuse("without a layout", LineOptions.EXTRA_TEXT, LineOptions.WIDTHS);
      return null;
    }
    options.refuse("with a layout", LineOptions.LINES_PER_RECORD);
    requireText(schema);
    refuseHexOfWideCharacters(schema, options.find(LineOptions.WIDTHS).orElse(null));
    return new FixedWidth(
        schema,
        options.find(LineOptions.WIDTHS).orElse(null),
        options.get(LineOptions.EXTRA_TEXT) == LineOptions.ExtraText.IGNORE);
  }

  /**
   * Where widths count characters of a multi-byte charset, stored bytes can be compared only for
   * ASCII. So this refuses other hex literals, and ordering by stored bytes except in UTF-8.
   */
  static void refuseHexOfWideCharacters(RecordSchema schema, LineOptions.@Nullable Widths widths) {
    if (widths == LineOptions.Widths.BYTES || Encodings.isSingleByte(schema.charset())) {
      return;
    }
    if (FieldPath.all(schema.layout().root())
        .anyMatch(
            path ->
                path.field().type() instanceof Bytes bytes && bytes.has(FieldType.Trait.TEXTUAL))) {
      throw new InputException(
          "Option fillers keeps bytes, but the layout's widths count characters of %s. Set widths=bytes, or give each FILLER a name."
              .formatted(schema.charset()));
    }
    if (!schema.charset().equals(UTF_8)
        && schema
            .layout()
            .tests()
            .anyMatch(test -> test.comparesStoredText() && test.operator() != Operator.IN_STORED)) {
      throw new InputException(
          "A when orders text by its stored bytes, but the layout's widths count characters of %s. Set widths=bytes, or list the values with in."
              .formatted(schema.charset()));
    }
    Stream<Literal> compared =
        schema.layout().comparedLiterals().filter(literal -> literal.kind() == Literal.Domain.HEX);
    compared
        .filter(literal -> !literal.text().matches("([0-7].)*"))
        .findFirst()
        .ifPresent(
            literal -> {
              throw new InputException(
                  "The literal x'%s' is bytes outside ASCII, but the layout's widths count characters of %s. Write it as text, or set widths=bytes."
                      .formatted(literal.text(), schema.charset()));
            });
  }

  static void requireText(RecordSchema schema) {
    Optional<String> binary = schema.layout().firstBinaryField();
    if (binary.isPresent()) {
      throw new InputException(
          "Field "
              + binary.get()
              + " is binary, and its bytes could be taken for a line end. In lines, use text, number, zoned or real; for binary records use format fixedlength.");
    }
  }

  public Optional<RecordSchema> schema() {
    return Optional.ofNullable(fixedWidth).map(FixedWidth::schema);
  }

  /** Whether a line that is not valid text is one bad record, and no error of the whole read. */
  boolean keepsInvalidLines() {
    return fixedWidth != null && fixedWidth.schema().mode() != RecordSchema.Mode.FAILFAST;
  }

  /** Whether a row depends on the lines around its own. */
  public boolean hasTree() {
    return fixedWidth != null && !fixedWidth.schema().tree().isEmpty();
  }

  LineSettings skippingMore(long firstLines, long lastLines) {
    return new LineSettings(
        encoding,
        compression,
        separator,
        Math.toIntExact(headerLines + firstLines),
        Math.toIntExact(footerLines + lastLines),
        linesPerRecord,
        recordLimit,
        fixedWidth);
  }

  public LineSettings oneLineARecord() {
    return new LineSettings(
        encoding, compression, separator, headerLines, footerLines, 1, recordLimit, fixedWidth);
  }

  /** Whether line ends can be found in the file's own bytes. Otherwise it is read as UTF-8. */
  public boolean isReadAsStored() {
    Charset charset = encoding.charset();
    boolean countsBytes = fixedWidth != null && fixedWidth.widths() == LineOptions.Widths.BYTES;
    // Other multi-byte charsets need CR or LF separators, which cannot match inside a character,
    // and must have no byte-order mark, which is skipped only in UTF-8.

    boolean endsAtControls = separator == null || separator.matches("[\r\n]+");
    return charset.equals(UTF_8)
        || Encodings.isSingleByte(charset)
        || (countsBytes
            && endsAtControls
            && Encodings.extendsAscii(charset)
            && !charset.newEncoder().canEncode('\uFEFF'));
  }

  /** The charset of the lines in a block. */
  public Charset blockCharset() {
    return isReadAsStored() ? encoding.charset() : UTF_8;
  }

  /** One column of text, or the layout's fields. */
  public Decoding decoding() {
    return fixedWidth == null
        ? new SingleColumn("value", ColumnType.Scalar.STRING, () -> new LineText(this)::fill)
        : PaddedLines.decoding(this, fixedWidth.schema());
  }
}
