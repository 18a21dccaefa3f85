package io.github.inputformats.internal.format.edge;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.decode.BadValueException;
import io.github.inputformats.internal.layout.parse.LayoutParser;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.RecordBlock;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The layouts of each file's own header and footer, by the names of their hidden columns. */
public record Edges(Map<String, RecordSchema> schemas) implements Serializable {
  public static final String HEADER_COLUMN = "_header";
  public static final String FOOTER_COLUMN = "_footer";

  public static final Option<String> HEADER =
      Option.text(
          "header",
          "a layout of each file's first bytes or line, whose values are the column _header");
  public static final Option<String> FOOTER =
      Option.text(
          "footer",
          "a layout of each file's last bytes or line, whose values are the column _footer");
  public static final List<Option<?>> OPTIONS = List.of(HEADER, FOOTER);

  public static Edges of(Options options) {
    refuseFlag(
        options,
        HEADER,
        "To skip a title line, set headerLines=1, or in a binary file headerBytes");
    refuseFlag(
        options, FOOTER, "To skip a last line, set footerLines=1, or in a binary file footerBytes");
    Map<String, RecordSchema> schemas = new LinkedHashMap<>();
    options
        .find(HEADER)
        .ifPresent(
            text ->
                schemas.put(
                    HEADER_COLUMN, LayoutOptions.beside(LayoutParser.Role.HEADER, text, options)));
    options
        .find(FOOTER)
        .ifPresent(
            text ->
                schemas.put(
                    FOOTER_COLUMN, LayoutOptions.beside(LayoutParser.Role.FOOTER, text, options)));
    return new Edges(schemas);
  }

  /**
   * Refuses true, false or a number. Users know {@code header} from CSV as a flag, but here it is a
   * layout.
   */
  private static void refuseFlag(Options options, Option<String> option, String remedy) {
    options
        .find(option)
        .filter(text -> text.strip().matches("(?i)true|false|\\d+"))
        .ifPresent(
            text -> {
              throw new InputException(
                  "Option %s is %s, but here it is a layout, such as 'day text(8), rows number(6)'. Leave it out. %s."
                      .formatted(option.key(), Messages.quote(text), remedy));
            });
  }

  public boolean isEmpty() {
    return schemas.isEmpty();
  }

  public Optional<RecordSchema> header() {
    return Optional.ofNullable(schemas.get(HEADER_COLUMN));
  }

  public Optional<RecordSchema> footer() {
    return Optional.ofNullable(schemas.get(FOOTER_COLUMN));
  }

  /**
   * The options that apply to the records. If only the header or footer has a layout, options such
   * as trim are removed, since records with no layout would refuse them.
   */
  public Options forRecords(Options options) {
    return isEmpty() || LayoutOptions.hasLayout(options)
        ? options
        : options
            .without(LayoutOptions.TRIM)
            .without(LayoutOptions.ALIGN)
            .without(LayoutOptions.BYTE_ORDER)
            .without(LayoutOptions.LOW_VALUES)
            .without(LayoutOptions.DECIMAL_COMMA);
  }

  /** The hidden header and footer columns. A layout whose fields are all skipped has none. */
  public StructOf columns() {
    return new StructOf(
        schemas.entrySet().stream()
            .filter(edge -> !edge.getValue().layout().root().fields().isEmpty())
            .map(
                edge ->
                    new StructMember(edge.getKey(), edge.getValue().layout().root().columnType()))
            .toList());
  }

  /** Adds the hidden header and footer columns to the records' decoding. */
  public Decoding around(Decoding records, Function<RecordSchema, Decoding> decodings) {
    return isEmpty() ? records : new EdgeDecoding(records, this, decodings);
  }

  /**
   * Refuses a header or footer with any bad value, since nothing that it says can then be trusted.
   */
  public static void check(String column, Decoding decoding, RecordBlock edge) {
    try {
      decoding.decoder(decoding.columns()).decode(edge);
    } catch (BadValueException e) {
      String option = column.substring(1);
      // The BadValueException is not kept as the cause, since its advice to set a mode would not
      // help here.
      throw CorruptFileException.orMisread(
          edge.path(),
          "its %s has a %s The file may be cut, damaged or of another kind, or the option %s is wrong."
              .formatted(option, e.problem(), option));
    }
  }
}
