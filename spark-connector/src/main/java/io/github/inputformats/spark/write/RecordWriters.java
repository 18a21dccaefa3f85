package io.github.inputformats.spark.write;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.layout.Assignment;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.RecordTree;
import io.github.inputformats.internal.layout.encode.AssignedRecord;
import io.github.inputformats.internal.layout.encode.Counts;
import io.github.inputformats.internal.layout.encode.FileEncoder;
import io.github.inputformats.internal.layout.encode.RowEncoder;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.parse.AssignmentParser;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.spark.compat.WriteOnlyFileFormat;
import io.github.inputformats.spark.table.SparkTypes;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Writes files of a layout's records, with any {@code firstRecord} and {@code lastRecord}.
 *
 * @param columns the columns of the rows
 * @param needsRows whether only rows can give a file its first or last record. A task that has none
 *     then writes no file.
 */
record RecordWriters(
    String suffix,
    Compression codec,
    Sinks sinks,
    RecordSchema schema,
    StructOf columns,
    Encoders rows,
    @Nullable Boundary first,
    @Nullable Boundary last,
    boolean needsRows)
    implements WriteOnlyFileFormat.Writers {
  static final Option<String> FIRST_RECORD =
      Option.text(
          "firstRecord",
          "a record for the start of each file, as in \"KIND = 'H', DAY = 20270101\"");
  static final Option<String> LAST_RECORD =
      Option.text(
          "lastRecord",
          "a record for the end of each file, as in \"KIND = 'T', N = count(*), TOTAL = sum(AMOUNT)\"");
  static final List<Option<?>> OPTIONS =
      List.of(NamedFile.OPTION, FIRST_RECORD, LAST_RECORD, LayoutOptions.WRITE_NULLS);

  /** Makes an encoder for each file. It must not be a lambda, since it is sent to tasks. */
  interface Encoders extends Serializable {
    RowEncoder make();
  }

  /** A file that takes records, and frames each. */
  record RecordFile(FileEncoder.Sink records, Closeable file) {}

  /** Wraps each new file's stream so that it takes records. */
  interface Sinks extends Serializable {
    RecordFile open(OutputStream out);
  }

  /** The header or trailer that {@code firstRecord} or {@code lastRecord} gives. */
  record Boundary(AssignedRecord record, Encoders encoders) implements Serializable {}

  /**
   * How a format encodes rows.
   *
   * @param schema has the fields that a first or last record may name
   * @param filledIn the name of a length field that the writer fills in unless the record gives it
   *     a value; empty if there is none
   * @param encoders checks some columns against the layout, and gives the encoders of such rows
   */
  record RecordEncoding(
      RecordSchema schema, String filledIn, Function<StructOf, Encoders> encoders) {
    Group fields() {
      return schema.layout().root();
    }
  }

  static RecordWriters of(
      Options options, String suffix, Sinks sinks, StructType columns, RecordEncoding encoding) {
    StructOf types = SparkTypes.columns(columns);
    StructOf flat = FileEncoder.recordColumns(encoding.schema(), types);
    return new RecordWriters(
        suffix,
        FileOutput.compression(options),
        sinks,
        encoding.schema(),
        types,
        encoding.encoders().apply(flat),
        boundary(options, FIRST_RECORD, encoding, flat),
        boundary(options, LAST_RECORD, encoding, flat),
        needsRows(options, encoding.schema()));
  }

  /**
   * Whether only rows can give a file its ends. A named file is always opened, so that a lack of
   * rows is an error.
   */
  static boolean needsRows(Options options, RecordSchema schema) {
    RecordTree tree = schema.tree();
    return !options.has(NamedFile.OPTION)
        && ((tree.first().isPresent() && !options.has(FIRST_RECORD))
            || (tree.last().isPresent() && !options.has(LAST_RECORD)));
  }

  private static @Nullable Boundary boundary(
      Options options, Option<String> option, RecordEncoding encoding, StructOf rows) {
    if (!options.has(option)) {
      return null;
    }
    List<Assignment> assignments =
        AssignmentParser.parse(
            option.key(), options.get(option), encoding.fields(), option.equals(LAST_RECORD));
    Set<String> filledIn = new HashSet<>(Counts.names(encoding.fields()));
    filledIn.add(encoding.filledIn());
    assignments.stream()
        .flatMap(Assignment::totals)
        .flatMap(total -> Stream.ofNullable(total.path()))
        .filter(path -> filledIn.contains(path.name()) && lacks(rows, path.steps()))
        .findFirst()
        .ifPresent(
            path -> {
              throw new InputException(
                  "Option %s has a total of %s, which no column gives. Add that column."
                      .formatted(option.key(), path.name()));
            });
    // The record's own length, and those of the texts that it is given, are filled in.
    Set<String> leftOut = new HashSet<>(Set.of(encoding.filledIn()));
    assignments.forEach(
        each -> Counts.nameOfCount(encoding.fields(), each.path()).ifPresent(leftOut::add));
    assignments.forEach(each -> leftOut.remove(each.path().name()));
    AssignedRecord record =
        new AssignedRecord(
            option.key(), assignments, Counts.without(encoding.fields().columnType(), leftOut));
    Encoders encoders = encoding.encoders().apply(record.columns());
    record.check(encoders.make().records());
    return new Boundary(record, encoders);
  }

  /** Whether the rows have the structs on a path, but not the field at its end. */
  private static boolean lacks(ColumnType columns, List<Field> steps) {
    if (steps.isEmpty() || !(columns instanceof StructOf struct)) {
      return false;
    }
    return struct.members().stream()
        .filter(member -> member.name().equalsIgnoreCase(steps.get(0).name()))
        .findFirst()
        .map(member -> lacks(member.type(), steps.subList(1, steps.size())))
        .orElse(steps.size() == 1);
  }

  @Override
  public String extension() {
    return suffix + codec.extension();
  }

  /** Each attempt of a task opens its own file, so its totals are those of just that file. */
  @Override
  public WriteOnlyFileFormat.RowWriter open(Path file, Configuration conf) throws IOException {
    RowEncoder encoder = rows.make();
    RecordFile out = sinks.open(FileOutput.create(file, codec, conf));
    FileEncoder records =
        new FileEncoder(
            schema,
            columns,
            encoder,
            last == null ? List.of() : last.record().assignments(),
            out.records());
    try {
      write(first, records);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeStream(out.file());
      throw e;
    }
    int size = columns.members().size();
    return new WriteOnlyFileFormat.RowWriter(
        row -> records.write(new RowValues(row, size)),
        () -> {
          try (Closeable closing = out.file()) {
            write(last, records);
            records.finish();
          }
        });
  }

  private static void write(@Nullable Boundary boundary, FileEncoder records) throws IOException {
    if (boundary != null) {
      records.write(boundary.record(), boundary.encoders().make());
    }
  }
}
