package io.github.inputformats.fixedlength;

import static java.util.stream.Collectors.joining;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.io.FileLister;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.Storage;
import io.github.inputformats.internal.layout.Field;
import io.github.inputformats.internal.layout.FieldType;
import io.github.inputformats.internal.layout.FieldType.Group;
import io.github.inputformats.internal.layout.FieldType.Repeated;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.DecodedBlock;
import io.github.inputformats.internal.scan.Demand;
import io.github.inputformats.internal.scan.Feed;
import io.github.inputformats.internal.scan.FileSlice;
import io.github.inputformats.internal.scan.Format;
import io.github.inputformats.internal.scan.ReadSettings;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.ResolvedFormat;
import io.github.inputformats.internal.scan.ScanSpec;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A layout as a table of offsets, and a file's first records beside it, for debugging a layout. */
public final class Description {
  private static final int ELEMENTS_SHOWN = 3;

  private final Options options;
  private final RecordSchema schema;
  private final Layout layout;

  private Description(Options options, RecordSchema schema) {
    this.options = options;
    this.schema = schema;
    layout = schema.layout();
  }

  /** Describes the layout that these {@code fixedlength} options give. */
  public static Description of(Map<String, String> options, Configuration conf) {
    Options checked = Options.parse(options, new FixedLengthFormat().options());
    try (Storage storage = new Storage(conf)) {
      return new Description(
          checked,
          LayoutOptions.schema(checked, storage)
              .orElseThrow(
                  () ->
                      new InputException(
                          "Give a layout, a copybook or copybookText to describe.")));
    }
  }

  /** Each field's offset, width and Spark type, then the record length. */
  public String fields() {
    List<List<String>> rows = new ArrayList<>(List.of(List.of("field", "offset", "width", "type")));
    addFields(layout.root(), "", 0, rows);
    boolean known = options.has(LayoutOptions.RECORD_LENGTH) || !layout.hasGaps();
    return table(rows)
        + "record length: "
        + (known
            ? "" + LayoutOptions.recordLength(options, Optional.of(schema))
            : "at least " + layout.width() + "; the layout has a gap, so set recordLength")
        + "\n";
  }

  private static void addFields(Group group, String prefix, int base, List<List<String>> rows) {
    for (Field field : group.fields()) {
      FieldType element = field.type() instanceof Repeated array ? array.element() : field.type();
      String elementType = element instanceof Group ? "struct" : element.columnType().toString();
      String type =
          field.type() instanceof Repeated array
              ? "array<" + elementType + "> of " + array.length()
              : elementType;
      rows.add(
          List.of(
              prefix + field.name(),
              "" + (base + field.offset()),
              "" + field.type().width(),
              type));
      if (element instanceof Group members) {
        addFields(
            members,
            prefix + field.name() + (field.type() instanceof Repeated ? "[0]." : "."),
            base + field.offset(),
            rows);
      }
    }
  }

  /** The first records of the first file at a path: each field's bytes beside its value. */
  public String records(String path, int count, Configuration conf) {
    StringBuilder text = new StringBuilder();
    try (Storage storage = new Storage(conf)) {
      SourceFile file =
          new FileLister(storage, options, false)
              .list(List.of(path)).files().stream()
                  .findFirst()
                  .orElseThrow(() -> new InputException(path + " holds no file."));
      ResolvedFormat lenient =
          new FixedLengthFormat()
              .resolve(
                  options.with(LayoutOptions.MODE, RecordSchema.Mode.PERMISSIVE),
                  new Format.Evidence(List.of(file), storage));
      ScanSpec spec =
          ScanSpec.ofEverything(lenient, ReadSettings.DEFAULT)
              .inBlocksOf(Demand.EVERYTHING.blockBytes(), 1);
      try (Feed<DecodedBlock> blocks = spec.open(List.of(FileSlice.whole(file)), conf)) {
        for (int shown = 0; shown < count; shown++) {
          DecodedBlock decoded = blocks.next();
          if (decoded == null || decoded.rows() == 0) {
            break;
          }
          RecordBlock block = decoded.records();
          List<List<String>> rows =
              new ArrayList<>(List.of(List.of("field", "offset", "hex", "value")));
          addValues(layout.root(), "", block, block.starts[0], decoded.columns(), 0, rows);
          text.append("\nrecord ")
              .append(shown)
              .append(" at offset ")
              .append(block.offset(0))
              .append(decoded.badRecords() > 0 ? " (its bad values show as null)" : "")
              .append('\n')
              .append(table(rows));
        }
        spec.framing().check(file, storage);
      } catch (CorruptFileException e) {
        // The description so far is kept with the error, since it helps the user to find the cause.
        text.append('\n').append(e.getMessage()).append('\n');
      }
    }
    return text.toString();
  }

  private static void addValues(
      Group group,
      String prefix,
      RecordBlock block,
      int base,
      List<Column> columns,
      int slot,
      List<List<String>> rows) {
    for (int i = 0; i < group.fields().size(); i++) {
      Field field = group.fields().get(i);
      addValue(
          field.type(),
          prefix + field.name(),
          block,
          base + field.offset(),
          columns.get(i),
          slot,
          rows);
    }
  }

  private static void addValue(
      FieldType type,
      String name,
      RecordBlock block,
      int at,
      Column column,
      int slot,
      List<List<String>> rows) {
    if (type instanceof Group group && !column.isNull(slot)) {
      addValues(group, name + ".", block, at, column.children(), slot, rows);
    } else if (type instanceof Repeated array && !column.isNull(slot)) {
      int length = column.ends[slot] - column.starts[slot];
      for (int i = 0; i < Math.min(length, ELEMENTS_SHOWN); i++) {
        addValue(
            array.element(),
            name + "[" + i + "]",
            block,
            at + i * array.element().width(),
            column.children().get(0),
            column.starts[slot] + i,
            rows);
      }
      if (length == 0 || length > ELEMENTS_SHOWN) {
        rows.add(List.of(name, "", "", length + " elements in all"));
      }
    } else {
      rows.add(
          List.of(
              name,
              "" + (at - block.starts[0]),
              Messages.hex(block.bytes, at, at + type.width()),
              show(column.value(slot))));
    }
  }

  private static String show(@Nullable Object value) {
    if (value instanceof byte[] bytes) {
      return bytes.length + " bytes";
    }
    if (value instanceof String text) {
      return Messages.quote(text.replaceAll("\\p{Cc}", "."));
    }
    return value instanceof BigDecimal decimal ? decimal.toPlainString() : String.valueOf(value);
  }

  private static String table(List<List<String>> rows) {
    int[] widths =
        IntStream.range(0, rows.get(0).size())
            .map(column -> rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(1))
            .toArray();
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, widths.length)
                        .mapToObj(
                            column ->
                                row.get(column)
                                    + " ".repeat(widths[column] - row.get(column).length()))
                        .collect(joining("  "))
                        .stripTrailing()
                    + "\n")
        .collect(joining());
  }
}
