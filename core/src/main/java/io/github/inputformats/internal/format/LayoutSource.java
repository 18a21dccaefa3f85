package io.github.inputformats.internal.format;

import static io.github.inputformats.internal.format.LayoutOptions.ALIGN;
import static io.github.inputformats.internal.format.LayoutOptions.BYTE_ORDER;
import static io.github.inputformats.internal.format.LayoutOptions.CLAUSES;
import static io.github.inputformats.internal.format.LayoutOptions.COPYBOOK;
import static io.github.inputformats.internal.format.LayoutOptions.COPYBOOK_ENCODING;
import static io.github.inputformats.internal.format.LayoutOptions.COPYBOOK_TEXT;
import static io.github.inputformats.internal.format.LayoutOptions.DATETIMES;
import static io.github.inputformats.internal.format.LayoutOptions.DIALECT;
import static io.github.inputformats.internal.format.LayoutOptions.DTYPE;
import static io.github.inputformats.internal.format.LayoutOptions.FILLERS;
import static io.github.inputformats.internal.format.LayoutOptions.FLOAT_FORMAT;
import static io.github.inputformats.internal.format.LayoutOptions.LAYOUT;
import static io.github.inputformats.internal.format.LayoutOptions.LAYOUT_FILE;
import static io.github.inputformats.internal.format.LayoutOptions.NEST;
import static io.github.inputformats.internal.format.LayoutOptions.N_SYMBOL;
import static io.github.inputformats.internal.format.LayoutOptions.OCCURS;
import static io.github.inputformats.internal.format.LayoutOptions.VARCHAR;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.copybook.Copybook;
import io.github.inputformats.internal.layout.copybook.Dialect;
import io.github.inputformats.internal.layout.dtype.Dtypes;
import io.github.inputformats.internal.layout.parse.AddedClauses;
import io.github.inputformats.internal.layout.parse.LayoutParser;
import io.github.inputformats.internal.layout.parse.Unplaced;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.option.Serialized;
import io.github.inputformats.internal.scan.ReadOptions;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The layout, dtype or copybook that the options give. Each file that it needs is read once. */
public final class LayoutSource {
  /** No user can set this. It holds the members that a copybook's COPY statements name, encoded. */
  private static final Option<String> MEMBERS = Option.text("copybookMembers", "");

  private final Options options;
  private final Storage storage;
  private final String text;

  /** The members that COPY statements have asked for. */
  private final Map<String, Optional<String>> copied = new HashMap<>();

  LayoutSource(Options options, Storage storage) {
    this.options = options;
    this.storage = storage;
    if (options.has(DTYPE)) {
      options.refuse(
          "beside dtype",
          LAYOUT,
          LAYOUT_FILE,
          ALIGN,
          COPYBOOK,
          COPYBOOK_TEXT,
          FLOAT_FORMAT,
          OCCURS,
          VARCHAR,
          NEST,
          FILLERS,
          CLAUSES,
          N_SYMBOL);
      text = options.get(DTYPE);
    } else if (options.has(LAYOUT) || options.has(LAYOUT_FILE)) {
      options.refuse(
          "beside layout",
          COPYBOOK,
          COPYBOOK_TEXT,
          FLOAT_FORMAT,
          OCCURS,
          CLAUSES,
          FILLERS,
          N_SYMBOL);
      text = read(LAYOUT, LAYOUT_FILE);
    } else {
      options.refuse("beside a copybook, which pads the items that have SYNC", ALIGN);
      text = read(COPYBOOK_TEXT, COPYBOOK);
      if (!options.has(Encodings.OPTION)) {
        throw new InputException(
            "Option encoding is required with a copybook: cp037 for a mainframe's EBCDIC, or US-ASCII.");
      }
    }
  }

  /** The text that one option gives itself, or that of the file which the other names. */
  private String read(Option<String> inline, Option<String> file) {
    if (options.has(inline)) {
      options.refuse("beside " + inline.key(), file);
      return options.get(inline);
    }
    return files(options.get(file))
        .text()
        .orElseThrow(
            () ->
                new InputException(
                    "Option %s is %s, but there is no such file. To give the text itself, use %s."
                        .formatted(file.key(), Messages.quote(options.get(file)), inline.key())));
  }

  /**
   * The options with the text of any file that they name, since only the driver may be able to read
   * it.
   */
  public static Options withoutFiles(Options options, Storage storage) {
    if (options.has(LAYOUT_FILE)) {
      return options.without(LAYOUT_FILE).with(LAYOUT, new LayoutSource(options, storage).text);
    }
    if (!options.has(COPYBOOK)) {
      return options;
    }
    LayoutSource source = new LayoutSource(options, storage);
    source.compile();
    TreeMap<String, String> members = new TreeMap<>();
    source.copied.forEach((name, member) -> member.ifPresent(found -> members.put(name, found)));
    return options
        .without(COPYBOOK)
        .without(COPYBOOK_ENCODING)
        .with(COPYBOOK_TEXT, source.text)
        .with(MEMBERS, Serialized.encode(new Members(members)));
  }

  private record Members(Map<String, String> byName) implements Serializable {}

  private LayoutFiles files(String path) {
    return new LayoutFiles(path, options.get(COPYBOOK_ENCODING), storage);
  }

  Layout compile() {
    return compile(options);
  }

  /** The layout as {@code varchar=variable} would give it; empty if that cannot be. */
  Optional<Layout> compileCompact() {
    try {
      return Optional.of(compile(options.with(VARCHAR, "variable")));
    } catch (InputException needsOneSize) {
      return Optional.empty();
    }
  }

  private Layout compile(Options given) {
    if (given.has(DTYPE)) {
      return new Dtypes(
              "Option dtype",
              given.get(DATETIMES),
              given.find(BYTE_ORDER),
              ReadOptions.recordLimit(given))
          .layout(text, given);
    }
    return LayoutOptions.hasCopybook(given)
        ? compileCopybook(given)
        : LayoutParser.parse(text, LayoutOptions.defaults(given));
  }

  private Layout compileCopybook(Options given) {
    boolean compactText = given.get(VARCHAR) == LayoutOptions.Room.VARIABLE;
    Dialect dialect =
        new Dialect(
            given.get(DIALECT),
            given.find(BYTE_ORDER),
            given.find(FLOAT_FORMAT),
            given.get(OCCURS) == LayoutOptions.Room.FIXED,
            compactText,
            given.find(N_SYMBOL),
            given.get(Encodings.OPTION),
            given.get(LayoutOptions.DECIMAL_COMMA),
            given.get(FILLERS) == LayoutOptions.Fillers.KEEP);
    try {
      Unplaced items = Copybook.parse(text, dialect, this::member);
      return given
          .find(CLAUSES)
          .map(clauses -> AddedClauses.apply(clauses, items, compactText))
          .orElseGet(items::plain);
    } catch (InputException e) {
      if (!given.has(COPYBOOK) || text.indexOf('\uFFFD') < 0) {
        throw e;
      }
      throw new InputException(
          "%s The copybook is not valid %s: set copybookEncoding, as to cp037 or windows-1252."
              .formatted(e.getMessage(), given.get(COPYBOOK_ENCODING)),
          e);
    }
  }

  private Optional<String> member(String name) {
    if (options.has(MEMBERS)) {
      return Optional.ofNullable(
          Serialized.decode(options.get(MEMBERS), Members.class).byName().get(name));
    }
    return copied.computeIfAbsent(
        name, any -> options.find(COPYBOOK).flatMap(path -> files(path).read(name)));
  }
}
