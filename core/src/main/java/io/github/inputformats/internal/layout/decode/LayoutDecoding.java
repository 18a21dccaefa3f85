package io.github.inputformats.internal.layout.decode;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.Member;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.LayoutOptions.Mode;
import io.github.inputformats.internal.layout.Field;
import io.github.inputformats.internal.layout.FieldType;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.ReadOptions;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A layout's fields as columns, for any format that can lay its records out. */
public final class LayoutDecoding implements Decoding {
  /** Bounds a task's memory where small records have many values, or short lines a wide layout. */
  private static final int VALUES_PER_BLOCK = 1 << 19;

  private static final int PADDED_BYTES_PER_BLOCK = 4 << 20;

  private final Layout layout;
  private final Mode mode;
  private final DecoderFactory factory;
  private final Supplier<LaidRecords> records;

  /** Decodes fields whose text, once laid out by {@code records}, is in {@code charset}. */
  public LayoutDecoding(
      Layout layout, Options options, Charset charset, Supplier<LaidRecords> records) {
    this.layout = layout;
    this.records = records;
    mode = options.get(LayoutOptions.MODE);
    factory = new DecoderFactory(charset, options.get(LayoutOptions.TRIM));
    if (layout.width() > ReadOptions.recordLimit(options)) {
      throw Messages.overRecordLimit(
          "The layout",
          "a record of " + layout.width() + " bytes",
          ReadOptions.recordLimit(options));
    }
    if (mode == Mode.PERMISSIVE
        && layout.root().fields().stream()
            .anyMatch(field -> field.name().equalsIgnoreCase(Layout.CORRUPT_RECORD))) {
      throw new InputException(
          "The layout has a field named "
              + Layout.CORRUPT_RECORD
              + ", which mode=PERMISSIVE adds itself. Rename the field.");
    }
  }

  @Override
  public StructOf columns() {
    List<Member> members = new ArrayList<>(layout.root().columnType().members());
    if (mode == Mode.PERMISSIVE) {
      members.add(new Member(Layout.CORRUPT_RECORD, ColumnType.Scalar.BINARY));
    }
    return new StructOf(members);
  }

  @Override
  public BlockDecoder decoder(StructOf selected) {
    return new LayoutDecoder(layout, selected, mode, factory, records.get());
  }

  @Override
  public boolean needsBytes(StructOf selected) {
    return !selected.members().isEmpty() || !keepsEveryRecord();
  }

  @Override
  public Set<String> neverNull() {
    return layout.root().fields().stream()
        .filter(
            field ->
                mode != Mode.PERMISSIVE
                    && field.when() == null
                    && field.overlay() == Field.NO_OVERLAY
                    && !mayBeBlank(field.type()))
        .map(Field::name)
        .collect(Collectors.toSet());
  }

  private static boolean mayBeBlank(FieldType type) {
    return type instanceof FieldType.Display
        || type instanceof FieldType.Packed
        || (type instanceof FieldType.Repeated array && array.limit() != null);
  }

  @Override
  public boolean keepsEveryRecord() {
    return mode != Mode.DROPMALFORMED && !records.get().inspectsRecords();
  }

  @Override
  public int recordsPerBlock() {
    return (int)
        Math.max(
            1,
            Math.min(
                VALUES_PER_BLOCK / layout.valuesPerRecord(),
                PADDED_BYTES_PER_BLOCK / layout.width()));
  }
}
