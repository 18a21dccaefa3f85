package io.github.inputformats.internal.inspect;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.RecordLength;
import io.github.inputformats.internal.format.edge.EdgeDecoding;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.decode.InspectedValue;
import io.github.inputformats.internal.layout.decode.LayoutDecoding;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Repeated;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.Format;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.internal.scan.ReadSettings;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.ResolvedFormat;
import io.github.inputformats.internal.scan.slice.FileSlice;
import io.github.inputformats.internal.scan.task.DecodedBlock;
import io.github.inputformats.internal.scan.task.Feed;
import io.github.inputformats.internal.scan.task.ScanSpec;
import io.github.inputformats.internal.scan.task.SliceFeed;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Describes a layout's fields, and their values in a file's first records. */
public record Describer(Format format, Options options, RecordSchema schema, Configuration conf) {
  /** The formats that can be described. */
  public enum DescribedFormat {
    FIXEDLENGTH,
    VARIABLELENGTH,
    LINES;

    public static boolean hasName(String name) {
      return Stream.of(values())
          .anyMatch(kind -> kind.name().toLowerCase(Locale.ROOT).equals(name));
    }
  }

  public static final Option<DescribedFormat> FORMAT =
      Option.choice(
          "format",
          "fixedlength, variablelength or lines; a framing or a prefix implies variablelength",
          DescribedFormat.class);
  public static final Option<Integer> ROWS =
      Option.count("rows", "how many of the first records to show", 0).orElse("2");

  /**
   * The options of all three formats. Of two with one name, the first is used to parse a value. So
   * variablelength comes first, since its recordLength takes an expression as well as a size. The
   * chosen format checks the value again.
   */
  public static final List<Option<?>> OPTIONS =
      Option.all(
          List.of(FORMAT, ROWS),
          new VariableLengthFormat().options(),
          new FixedLengthFormat().options(),
          new LinesFormat().options());

  /** Creates a describer from any of {@link #OPTIONS}. */
  public static Describer of(Options given, Configuration conf) {
    boolean isFramed =
        given.has(VariableLengthFormat.FRAMING) || given.has(VariableLengthFormat.PREFIX);
    DescribedFormat kind =
        given
            .find(FORMAT)
            .orElse(isFramed ? DescribedFormat.VARIABLELENGTH : DescribedFormat.FIXEDLENGTH);
    Format format =
        switch (kind) {
          case FIXEDLENGTH -> new FixedLengthFormat();
          case VARIABLELENGTH -> new VariableLengthFormat();
          case LINES -> new LinesFormat();
        };
    Options options =
        withLayout(
            kind,
            given
                .without(FORMAT)
                .without(ROWS)
                .without(LayoutOptions.NEST)
                .without(LayoutOptions.FLATTEN)
                .checkedAgainst(format.options()));
    try (Storage storage = new Storage(conf)) {
      Optional<RecordSchema> schema =
          format instanceof VariableLengthFormat variable
              ? variable.resolve(options, new Format.Inputs(List.of(), storage)).columns()
              : LayoutOptions.schema(options, storage);
      return new Describer(format, options, schema.orElseThrow(), conf);
    }
  }

  /** If the options have no layout, adds one that reads the whole record as one column. */
  private static Options withLayout(DescribedFormat kind, Options options) {
    if (LayoutOptions.hasLayout(options)) {
      return options;
    }
    if (kind == DescribedFormat.FIXEDLENGTH && !options.has(RecordLength.OPTION)) {
      throw new InputException(
          "Give a layout, a dtype, a copybook or copybookText to describe. For a draft of one, use format guess.");
    }
    return options.with(
        LayoutOptions.LAYOUT,
        kind == DescribedFormat.LINES ? "value text(*)" : VariableLengthFormat.BYTES);
  }

  /** Each field of the layout. A struct comes before its members. */
  public List<DescribedField> fields() {
    List<DescribedField> rows = new ArrayList<>();
    addFields(schema.layout().root(), "", 0, rows);
    return rows;
  }

  /** Adds a row for each field. {@code base} is the group's offset, or null if that varies. */
  private static void addFields(
      Group group, String prefix, @Nullable Integer base, List<DescribedField> rows) {
    for (Field field : group.fields()) {
      FieldType type = field.type();
      Integer offset = base == null || field.anchor() > 0 ? null : base + field.offset();
      rows.add(
          new DescribedField(
              null,
              prefix + field.name(),
              offset,
              type.varies() ? null : type.width(),
              DescribedField.typeName(type),
              null,
              null,
              null));
      if (type.innermost() instanceof Group members) {
        addFields(
            members,
            prefix + field.name() + (type instanceof Repeated ? "[0]." : "."),
            offset,
            rows);
      }
    }
  }

  /**
   * The values of the first file at a path: those of any header and footer, of its first records,
   * and then any damage that shows.
   */
  public List<DescribedField> records(String path, int count) {
    List<DescribedField> rows = new ArrayList<>();
    try (Storage storage = new Storage(conf)) {
      SourceFile file = FirstFile.at(path, options, storage);
      ResolvedFormat lenient =
          format.resolve(
              options.with(LayoutOptions.MODE, RecordSchema.Mode.PERMISSIVE),
              new Format.Inputs(List.of(file), storage));
      ScanSpec spec =
          FirstFile.scan(
              lenient,
              ReadSettings.of(options.with(ReadOptions.IGNORE_CORRUPT, false)),
              lenient.decoding().columns());
      try {
        addRecords(spec, file, count, rows);
        if (!spec.settings().archives().isArchive(file)) {
          spec.framing().inspect(file, storage);
        }
      } catch (InputException e) {
        if (rows.isEmpty() && !(e instanceof CorruptFileException)) {
          throw e;
        }
        // The rows so far are kept, since they help the user to find the cause.
        rows.add(DescribedField.ofFile(String.valueOf(e.getMessage())));
      }
    }
    return rows;
  }

  private void addRecords(ScanSpec spec, SourceFile file, int count, List<DescribedField> rows) {
    Decoding whole = spec.format().decoding();
    LayoutDecoding records =
        (LayoutDecoding) (whole instanceof EdgeDecoding edges ? edges.records() : whole);
    // The format's own framing shows the records even of a file that lacks its first one.
    try (Feed<DecodedBlock> blocks =
        new SliceFeed(
            spec.format().framing(spec.needs()),
            whole.decoder(spec.selected()),
            spec.settings(),
            List.of(FileSlice.whole(file)),
            conf)) {
      for (int record = 0; record < count; ) {
        DecodedBlock next = blocks.next();
        if (next == null) {
          return;
        }
        if (next.rows() > 0) {
          if (record == 0 && whole instanceof EdgeDecoding edges) {
            addEdges(edges, next.records(), rows);
          }
          for (InspectedValue value : records.inspect(next.records())) {
            rows.add(DescribedField.of(record, "", value));
          }
          record++;
        }
      }
    }
  }

  private static void addEdges(
      EdgeDecoding decoding, RecordBlock first, List<DescribedField> rows) {
    decoding
        .edges()
        .schemas()
        .forEach(
            (column, edge) -> {
              LayoutDecoding own =
                  (LayoutDecoding)
                      decoding.decodings().apply(edge.with(RecordSchema.Mode.PERMISSIVE));
              own.inspect(requireNonNull(first.plan().edges().get(column)))
                  .forEach(value -> rows.add(DescribedField.of(null, column + ".", value)));
            });
  }
}
