package io.github.inputformats.spark.write;

import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.edge.BinaryEdges;
import io.github.inputformats.internal.format.variablelength.FrameWriter;
import io.github.inputformats.internal.format.variablelength.LengthField;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat.NamedFraming;
import io.github.inputformats.internal.format.variablelength.VariableLengthSettings;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.encode.RecordEncoder.Ending;
import io.github.inputformats.internal.layout.encode.RowEncoder;
import io.github.inputformats.internal.layout.encode.value.Values;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.Format;
import io.github.inputformats.spark.table.SchemaLayouts;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Writes records of variable length, each with its framing. */
public final class VariableLengthOutput extends FileOutput {
  @Override
  public List<Option<?>> options() {
    return Option.all(super.options(), List.of(FrameWriter.BLOCK_BYTES), RecordWriters.OPTIONS);
  }

  @Override
  Writers prepare(
      Options given, Optional<RecordSchema> schema, StructType columns, Storage storage) {
    BinaryEdges.refuseInWrite(given);
    Options options =
        given.has(VariableLengthFormat.PREFIX) ? given : SchemaLayouts.forRead(given, columns);
    VariableLengthSettings settings =
        new VariableLengthFormat().resolve(options, new Format.Inputs(List.of(), storage));
    if (settings.kind() != NamedFraming.BDW) {
      options.refuse("without framing=bdw", FrameWriter.BLOCK_BYTES);
    }
    RecordSchema record =
        Optional.ofNullable(settings.schema())
            .or(
                () ->
                    LayoutOptions.schema(
                        Options.NONE.with(LayoutOptions.LAYOUT, VariableLengthFormat.BYTES),
                        storage))
            .orElseThrow();
    int blockBytes = options.get(FrameWriter.BLOCK_BYTES).intValue();
    return RecordWriters.of(
        options,
        settings.kind() == NamedFraming.TFRECORD ? ".tfrecord" : ".bin",
        new Framed(settings, blockBytes),
        columns,
        new RecordWriters.RecordEncoding(
            settings.columns().orElse(record),
            LengthField.missing(settings, List.of()).map(LengthField::name).orElse(""),
            types -> encoders(settings, record, types)));
  }

  private static RecordWriters.Encoders encoders(
      VariableLengthSettings settings, RecordSchema record, StructOf columns) {
    List<String> names = columns.members().stream().map(StructMember::name).toList();
    Layout prefix = settings.prefix();
    Optional<LengthField> length = LengthField.missing(settings, names);
    LayoutRows prefixes = null;
    Predicate<String> inPrefix = name -> prefix != null && record.with(prefix).hasField(name);
    if (prefix != null) {
      Layout fromColumns = length.map(field -> field.skippedInPrefix(prefix)).orElse(prefix);
      prefixes =
          LayoutRows.of(
              record.beside(fromColumns), Ending.FIXED, prefix.width(), columns, inPrefix);
    }
    LayoutRows records =
        LayoutRows.of(
            length.map(field -> record.with(field.skippedInRecord(record.layout()))).orElse(record),
            settings.kind() == NamedFraming.LAYOUT ? Ending.LAST_FIELD : Ending.LAST_VALUE,
            settings.recordLimit(),
            columns,
            inPrefix.negate());
    return new Prefixed(settings, prefixes, records, names);
  }

  private record Framed(VariableLengthSettings settings, int blockBytes)
      implements RecordWriters.Sinks {
    @Override
    public RecordWriters.RecordFile open(OutputStream out) {
      FrameWriter frames = new FrameWriter(settings, blockBytes, out);
      return new RecordWriters.RecordFile(frames::write, frames);
    }
  }

  /** Encodes each row's record, behind its prefix if it has one. */
  private record Prefixed(
      VariableLengthSettings settings,
      @Nullable LayoutRows prefixes,
      LayoutRows records,
      List<String> columns)
      implements RecordWriters.Encoders {
    @Override
    public RowEncoder make() {
      RowEncoder recordOf = records.encoder();
      Optional<LengthField> length = LengthField.missing(settings, columns);
      if (prefixes == null && length.isEmpty()) {
        return recordOf;
      }
      Function<Values, byte[]> prefixOf =
          prefixes == null ? row -> new byte[0] : prefixes.encoder().records();
      return recordOf.inside(
          row -> {
            byte[] prefix = prefixOf.apply(row);
            byte[] record = recordOf.encode(row);
            byte[] both = Arrays.copyOf(prefix, prefix.length + record.length);
            System.arraycopy(record, 0, both, prefix.length, record.length);
            length.ifPresent(field -> field.put(both));
            return both;
          });
    }
  }
}
