package io.github.inputformats.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.column.charset.Trim;
import io.github.inputformats.internal.io.FileLister;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.Storage;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.copybook.Copybook;
import io.github.inputformats.internal.layout.copybook.Copybook.Dialect;
import io.github.inputformats.internal.layout.copybook.Copybook.FloatFormat;
import io.github.inputformats.internal.layout.parse.LayoutParser;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;

/** The options that describe a record, and the layout that they come to. */
public final class LayoutOptions {
  /** What a bad value does. */
  public enum Mode {
    FAILFAST,
    PERMISSIVE,
    DROPMALFORMED
  }

  private enum Endian {
    BIG,
    LITTLE
  }

  private enum Occurs {
    VARIABLE,
    FIXED
  }

  public static final Option<String> LAYOUT =
      Option.text("layout", "the record's fields, as in 'id int32, name text(20)'");
  public static final Option<String> COPYBOOK =
      Option.text("copybook", "the path of a COBOL copybook that describes the record");
  public static final Option<String> COPYBOOK_TEXT =
      Option.text("copybookText", "a COBOL copybook that describes the record");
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

  private static final Option<Endian> BYTE_ORDER =
      Option.choice("byteOrder", "big or little; big for a copybook", Endian.class);
  private static final Option<FloatFormat> FLOAT_FORMAT =
      Option.choice(
          "floatFormat",
          "what a copybook's COMP-1 and COMP-2 hold: ibm or ieee",
          FloatFormat.class);
  private static final Option<Occurs> OCCURS =
      Option.choice(
              "occurs",
              "fixed says that every slot of an OCCURS DEPENDING ON is stored",
              Occurs.class)
          .orElse("variable");

  public static final List<Option<?>> ALL =
      List.of(LAYOUT, COPYBOOK, COPYBOOK_TEXT, BYTE_ORDER, TRIM, MODE, FLOAT_FORMAT, OCCURS);

  private static final int LARGEST_COPYBOOK = 16 << 20;

  private LayoutOptions() {}

  public static boolean hasLayout(Options options) {
    return options.has(LAYOUT) || options.has(COPYBOOK) || options.has(COPYBOOK_TEXT);
  }

  /** The options, with a copybook's path replaced by its text. */
  public static Options withCopybookText(Options options, Storage storage) {
    Optional<String> path = options.find(COPYBOOK);
    if (path.isEmpty()) {
      return options;
    }
    options.refuse("beside copybook", LAYOUT, COPYBOOK_TEXT);
    if (path.get().contains("\n") || !FileLister.exists(storage, path.get())) {
      throw new InputException(
          "Option copybook is "
              + Messages.quote(path.get())
              + ", but there is no such file. To give the copybook itself, use copybookText.");
    }
    SourceFile file = storage.file(storage.qualify(path.get()));
    if (file.length() > LARGEST_COPYBOOK) {
      throw new InputException(
          "The copybook "
              + file.path()
              + " is over the limit of "
              + LARGEST_COPYBOOK
              + " bytes. Is it the data file?");
    }
    try (InputStream in = storage.open(file, 0)) {
      // Other charsets differ only in comments and literals, and no name may hold a replaced byte.
      return options
          .without(COPYBOOK)
          .with(COPYBOOK_TEXT, new String(in.readAllBytes(), UTF_8) + "\n");
    } catch (IOException e) {
      throw new InputException("Could not read the copybook " + file.path() + ": " + e, e);
    }
  }

  /** The layout, if the options give one. */
  public static Optional<Layout> layout(Options options) {
    Optional<ByteOrder> order =
        options
            .find(BYTE_ORDER)
            .map(endian -> endian == Endian.BIG ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    if (options.has(LAYOUT)) {
      options.refuse("beside layout", COPYBOOK_TEXT, FLOAT_FORMAT, OCCURS);
      return Optional.of(LayoutParser.parse(options.get(LAYOUT), order));
    }
    if (!options.has(COPYBOOK_TEXT)) {
      options.refuse("without a layout or copybook", BYTE_ORDER, TRIM, FLOAT_FORMAT, OCCURS);
      if (options.get(MODE) != Mode.FAILFAST) {
        options.refuse("without a layout or copybook", MODE);
      }
      return Optional.empty();
    }
    if (!options.has(Encodings.OPTION)) {
      throw new InputException(
          "Option encoding is required with a copybook: cp037 for a mainframe's EBCDIC, or US-ASCII.");
    }
    Dialect dialect =
        new Dialect(
            order.orElse(ByteOrder.BIG_ENDIAN),
            options.find(FLOAT_FORMAT),
            options.get(OCCURS) == Occurs.FIXED);
    return Optional.of(Copybook.compile(options.get(COPYBOOK_TEXT), dialect));
  }
}
