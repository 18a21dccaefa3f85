package io.github.inputformats.internal.format.lines;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.charset.Encoding;
import io.github.inputformats.internal.column.match.Literal;
import io.github.inputformats.internal.layout.RecordKind;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.encode.RecordEncoder;
import io.github.inputformats.internal.layout.encode.value.Values;
import java.nio.charset.Charset;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Encodes rows as the lines of a layout, in the charset that {@link LineWriter} takes. One instance
 * serves one task.
 */
public final class LineEncoder {
  private final Charset lineCharset;
  private final RecordEncoder general;
  private final Charset generalCharset;

  /**
   * A faster encoder for rows of only ASCII. The general one uses four bytes for each character.
   */
  private final @Nullable RecordEncoder ascii;

  private boolean sawOtherText;
  private boolean lastWasAscii;

  public LineEncoder(LineSettings settings, StructOf columns) {
    RecordSchema schema = settings.schema().orElseThrow();
    RecordSchema narrow =
        schema.with(new Encoding(PaddedLines.paddedCharset(settings).name(), true));
    boolean countsBytes = PaddedLines.countsBytes(settings);
    RecordSchema written = countsBytes ? narrow : WideLayouts.of(schema);
    lineCharset = settings.blockCharset();
    generalCharset = written.charset();
    general =
        encoder(
            written,
            (int) Math.min(Words.LARGEST_ARRAY, (long) WideLayouts.UNIT * settings.recordLimit()),
            columns);
    ascii =
        countsBytes
                || !Stream.concat(
                        schema.layout().comparedLiterals(), schema.layout().fillerLiterals())
                    .map(Literal::text)
                    .allMatch(US_ASCII.newEncoder()::canEncode)
            ? null
            : encoder(narrow, settings.recordLimit(), columns);
  }

  private static RecordEncoder encoder(RecordSchema schema, int limit, StructOf columns) {
    return schema.layout().root().varies()
        ? new RecordEncoder(schema, RecordEncoder.Ending.LINE, limit, columns)
        : new RecordEncoder(schema, schema.layout().width(), columns);
  }

  public byte[] encode(Values row) {
    byte[] quick = ascii == null ? null : encodeIfAscii(ascii, row);
    lastWasAscii = quick != null;
    if (quick != null) {
      return quick;
    }
    byte[] line = general.encode(row);
    return generalCharset.equals(lineCharset)
        ? line
        : new String(line, generalCharset).getBytes(lineCharset);
  }

  /** Which types of the layout's tree the latest line is. */
  public RecordKind lastKind() {
    return (lastWasAscii ? requireNonNull(ascii) : general).lastKind();
  }

  /**
   * Encodes a row, or returns null if it is not all ASCII. Until a row has other text, checking the
   * finished line is quicker than checking each value first.
   */
  private byte @Nullable [] encodeIfAscii(RecordEncoder encoder, Values row) {
    if (sawOtherText) {
      return encoder.isAscii(row) ? encoder.encode(row) : null;
    }
    try {
      byte[] line = encoder.encode(row);
      sawOtherText = !Words.isAscii(line, 0, line.length);
      return sawOtherText ? null : line;
    } catch (InputException e) {
      if (encoder.isAscii(row)) {
        throw e;
      }
      sawOtherText = true;
      return null;
    }
  }
}
