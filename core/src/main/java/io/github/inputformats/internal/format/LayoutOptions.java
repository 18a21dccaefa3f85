package io.github.inputformats.internal.format;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.charset.Encoding;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.column.charset.Trim;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.Nesting;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.RecordSchema.Mode;
import io.github.inputformats.internal.layout.RecordSchema.Rule;
import io.github.inputformats.internal.layout.copybook.Dialect;
import io.github.inputformats.internal.layout.copybook.Dialect.FloatFormat;
import io.github.inputformats.internal.layout.dtype.Dtypes;
import io.github.inputformats.internal.layout.field.Endian;
import io.github.inputformats.internal.layout.field.FieldTest;
import io.github.inputformats.internal.layout.parse.LayoutDefaults;
import io.github.inputformats.internal.layout.parse.LayoutParser;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.ReadOptions;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The options that describe a record, and the layout that is built from them. */
public final class LayoutOptions {

  /** Whether the unused part of a table or a text is stored. */
  enum Room {
    VARIABLE,
    FIXED
  }

  /** How to read a number field whose bytes are all 00 or all FF. */
  enum LowValues {
    FAIL,
    NULL
  }

  /** What a null with no {@code null} clause is written as. */
  enum WriteNulls {
    KEEP,
    INITIAL
  }

  /** This option applies only to writes. */
  public static final Option<WriteNulls> WRITE_NULLS =
      Option.choice(
              "writeNulls",
              "keep, or initial: a null with no null clause is spaces, or zero in a number",
              WriteNulls.class)
          .orElse("keep");

  static final Option<String> CLAUSES =
      Option.text(
          "clauses",
          "a layout's clauses for a copybook's fields, as in \"DETAIL when KIND = 'D', RAW skip\"");
  public static final Option<LowValues> LOW_VALUES =
      Option.choice(
              "lowValues",
              "a number of only LOW-VALUES or only HIGH-VALUES: fail or null",
              LowValues.class)
          .orElse("fail");
  static final Option<Dialect.Compiler> DIALECT =
      Option.choice(
              "dialect",
              "the COBOL compiler whose storage rules hold: ibm, gnucobol or microfocus",
              Dialect.Compiler.class)
          .orElse("ibm");
  public static final Option<String> LAYOUT =
      Option.text("layout", "the record's fields, as in 'id int32, name text(20)'");
  static final Option<String> LAYOUT_FILE =
      Option.text("layoutFile", "the path of a file that holds the layout");
  static final Option<String> DTYPE =
      Option.text(
          "dtype",
          "in place of a layout: a dtype as numpy prints it, such as float32 or [('a', '<i8')]");
  public static final Option<Dtypes.Datetimes> DATETIMES =
      Option.choice(
              "datetimes",
              "a dtype's times: typed gives dates, timestamps and intervals, and integers the stored counts",
              Dtypes.Datetimes.class)
          .orElse("typed");
  public static final Option<Integer> ALIGN =
      Option.of(
          "align",
          "pads a layout as a C compiler does: c, or 2, 4 or 8 as #pragma pack",
          LayoutOptions::packing);
  public static final Option<String> COPYBOOK =
      Option.text("copybook", "the path of a COBOL copybook that describes the record");
  static final Option<String> COPYBOOK_TEXT =
      Option.text("copybookText", "a COBOL copybook that describes the record");
  static final Option<Charset> COPYBOOK_ENCODING =
      Option.of(
              "copybookEncoding",
              "the charset of the copybook's own file",
              Encodings.OPTION.parser())
          .orElse("UTF-8");
  public static final Option<Trim> TRIM =
      Option.choice(
              "trim",
              "which ends of text lose characters up to U+0020: both, right or none",
              Trim.class)
          .orElse("both");
  public static final Option<Mode> MODE =
      Option.choice(
              "mode", "what a bad value does: FAILFAST, PERMISSIVE or DROPMALFORMED", Mode.class)
          .orElse("FAILFAST");

  public static final Option<Endian> BYTE_ORDER =
      Option.choice("byteOrder", "big or little; big for a copybook", Endian.class);
  static final Option<FloatFormat> FLOAT_FORMAT =
      Option.choice(
          "floatFormat",
          "what a copybook's COMP-1 and COMP-2 hold: ibm or ieee",
          FloatFormat.class);
  static final Option<Dialect.NSymbol> N_SYMBOL =
      Option.choice(
          "nsymbol",
          "what PIC N holds: national (UTF-16) or dbcs (the encoding's double-byte characters)",
          Dialect.NSymbol.class);
  static final Option<Room> OCCURS =
      Option.choice(
              "occurs",
              "fixed says that every slot of an OCCURS DEPENDING ON is stored",
              Room.class)
          .orElse("variable");

  static final Option<Room> VARCHAR =
      Option.choice(
              "varchar",
              "what text with a limit, such as a level-49 pair's, stores: fixed for all its width, or variable for the part in use",
              Room.class)
          .orElse("fixed");

  public static final Option<Boolean> NEST =
      Option.flag("nest", "true makes each record that has a parent an element of an array in it")
          .orElse("false");

  public static final Option<Boolean> FLATTEN =
      Option.flag(
              "flatten",
              "true makes each single field, and each slot of a table, a column of its own")
          .orElse("false");

  /** What becomes of a copybook's FILLER. */
  enum Fillers {
    SKIP,
    KEEP
  }

  static final Option<Fillers> FILLERS =
      Option.choice(
              "fillers",
              "skip, or keep: each FILLER of a copybook is a binary column",
              Fillers.class)
          .orElse("skip");
  public static final Option<Boolean> DECIMAL_COMMA =
      Option.of(
              "decimalMark",
              "the mark before the decimal places of a number in characters: . or ,",
              mark -> {
                Option.require(mark.equals(".") || mark.equals(","), "a point or a comma");
                return mark.equals(",");
              })
          .orElse(".");

  public static final List<Option<?>> ALL =
      List.of(
          LAYOUT,
          LAYOUT_FILE,
          DTYPE,
          DATETIMES,
          ALIGN,
          COPYBOOK,
          COPYBOOK_TEXT,
          COPYBOOK_ENCODING,
          BYTE_ORDER,
          TRIM,
          MODE,
          FLOAT_FORMAT,
          OCCURS,
          VARCHAR,
          NEST,
          FLATTEN,
          FILLERS,
          DECIMAL_COMMA,
          CLAUSES,
          LOW_VALUES,
          DIALECT,
          N_SYMBOL);

  /** The options that name a file. */
  public static final List<Option<?>> FILES = List.of(LAYOUT_FILE, COPYBOOK);

  private LayoutOptions() {}

  private static int packing(String text) {
    String word = text.strip();
    Option.require(word.matches("[cC248]"), "c, 2, 4 or 8");
    return word.equalsIgnoreCase("c") ? LayoutDefaults.NATURAL : Integer.parseInt(word);
  }

  public static boolean hasLayout(Options options) {
    return options.has(LAYOUT)
        || options.has(LAYOUT_FILE)
        || options.has(DTYPE)
        || hasCopybook(options);
  }

  static boolean hasCopybook(Options options) {
    return options.has(COPYBOOK) || options.has(COPYBOOK_TEXT);
  }

  /** The records' schema, if the options give a layout or a copybook. */
  public static Optional<RecordSchema> schema(Options options, Storage storage) {
    if (!options.has(COPYBOOK)) {
      options.refuse("without the option copybook", COPYBOOK_ENCODING);
    }
    if (!options.has(DTYPE)) {
      options.refuse("without the option dtype", DATETIMES);
    }
    if (!hasLayout(options)) {
      options.refuse(
          "without a layout or copybook",
          ALIGN,
          BYTE_ORDER,
          TRIM,
          FLOAT_FORMAT,
          OCCURS,
          VARCHAR,
          NEST,
          FLATTEN,
          FILLERS,
          DECIMAL_COMMA,
          CLAUSES,
          LOW_VALUES,
          DIALECT,
          N_SYMBOL);
      if (options.get(MODE) != Mode.FAILFAST) {
        options.refuse("without a layout or copybook", MODE);
      }
      return Optional.empty();
    }
    LayoutSource source = new LayoutSource(options, storage);
    Layout layout = source.compile();
    RecordSchema schema =
        new RecordSchema(
            layout,
            Encoding.of(options),
            trim(options),
            options.get(MODE),
            rules(
                Map.of(
                    Rule.FROM_COPYBOOK,
                    hasCopybook(options),
                    Rule.LOW_VALUES_ARE_NULL,
                    options.get(LOW_VALUES) == LowValues.NULL,
                    Rule.PLAIN_SIGNS,
                    options.get(DIALECT) != Dialect.Compiler.IBM,
                    Rule.ASSUMES_OCCURS,
                    hasCopybook(options) && !options.has(OCCURS),
                    Rule.ASSUMES_VARCHAR,
                    !options.has(VARCHAR),
                    Rule.ASSUMES_LENGTH,
                    !options.has(RecordLength.OPTION),
                    Rule.FLATTENS,
                    options.get(FLATTEN),
                    Rule.DECIMAL_COMMA,
                    options.get(DECIMAL_COMMA),
                    Rule.WRITES_INITIAL,
                    options.get(WRITE_NULLS) == WriteNulls.INITIAL)),
            layout.hasLimitedText() && !options.has(VARCHAR)
                ? source.compileCompact().orElse(null)
                : null,
            options.get(NEST) ? ReadOptions.recordLimit(options) : 0);
    check(schema, options);
    return Optional.of(schema);
  }

  private static void check(RecordSchema schema, Options options) {
    if (schema.layout().width() > ReadOptions.recordLimit(options)) {
      throw Messages.overRecordLimit(
          "The layout",
          "a record of " + schema.layout().width() + " bytes",
          ReadOptions.recordLimit(options));
    }
    if (schema.nests()) {
      if (options.get(FLATTEN)) {
        options.refuse("beside nest, whose arrays have no largest size", FLATTEN);
      }
      new Nesting(schema.layout().root(), schema.tree()).check();
    }
    // Under flatten, this also refuses too many columns.
    if ((schema.hasColumn(Layout.CORRUPT_RECORD) || schema.hasField(Layout.CORRUPT_RECORD))
        && schema.mode() == Mode.PERMISSIVE) {
      throw new InputException(
          "The layout has a field named "
              + Layout.CORRUPT_RECORD
              + ", which mode=PERMISSIVE adds itself. Rename the field.");
    }
    // Encoding the literals now refuses any that the charset cannot hold, before a task runs.
    schema
        .layout()
        .tests()
        .filter(FieldTest::comparesStoredText)
        .forEach(test -> test.storedLiterals(schema.charset()));
  }

  /** With a dtype, text is not trimmed by default, since numpy does not trim it. */
  private static Trim trim(Options options) {
    return options.has(DTYPE) ? options.find(TRIM).orElse(Trim.NONE) : options.get(TRIM);
  }

  /** The schema of a file's header or footer, in which a bad value is always an error. */
  public static RecordSchema beside(LayoutParser.Role role, String text, Options options) {
    Layout layout = LayoutParser.parse(role, text, defaults(options));
    if (layout.width() > ReadOptions.recordLimit(options)) {
      throw Messages.overRecordLimit(
          "The layout of a header or footer",
          "a width of " + layout.width() + " bytes",
          ReadOptions.recordLimit(options));
    }
    return new RecordSchema(
        layout,
        Encoding.of(options),
        options.get(TRIM),
        Mode.FAILFAST,
        rules(
            Map.of(
                Rule.DECIMAL_COMMA,
                options.get(DECIMAL_COMMA),
                Rule.LOW_VALUES_ARE_NULL,
                options.get(LOW_VALUES) == LowValues.NULL)),
        null,
        0);
  }

  /**
   * The default byte order and alignment. They apply to the records' layout, and to that of a
   * header, footer or prefix.
   */
  public static LayoutDefaults defaults(Options options) {
    return new LayoutDefaults(
        options
            .find(BYTE_ORDER)
            .or(() -> Optional.of(Endian.BIG).filter(big -> hasCopybook(options))),
        options.find(ALIGN).orElse(LayoutDefaults.PACKED),
        options.get(VARCHAR) == Room.VARIABLE,
        options.get(DECIMAL_COMMA));
  }

  private static Set<Rule> rules(Map<Rule, Boolean> isOn) {
    return Set.copyOf(isOn.keySet().stream().filter(isOn::get).toList());
  }
}
