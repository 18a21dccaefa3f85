package io.github.inputformats.internal.layout.decode;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.ArrayOf;
import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.layout.FlatColumns;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.RecordSchema.Mode;
import io.github.inputformats.internal.layout.RecordSchema.Reading;
import io.github.inputformats.internal.layout.RecordSchema.Rule;
import io.github.inputformats.internal.layout.RecordTree;
import io.github.inputformats.internal.layout.decode.slot.PreparedRecords;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Repeated;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.ColumnTest;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.RowShape;
import io.github.inputformats.internal.scan.TreeFinder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A layout's fields as columns, for any format that can lay its records out. */
public final class LayoutDecoding implements Decoding {
  /**
   * The limits on a block bound a task's memory. Small records can hold many values, and short
   * lines are padded to the layout's width.
   */
  private static final int VALUES_PER_BLOCK = 1 << 19;

  private static final int PADDED_BYTES_PER_BLOCK = 4 << 20;

  public static final StructMember ERRORS =
      new StructMember(Layout.ERRORS, new ArrayOf(ErrorsColumn.ERROR));

  private final Layout layout;
  private final RecordTree tree;
  private final Mode mode;
  private final Reading reading;
  private final Supplier<PreparedRecords> records;
  private final RecordSchema schema;

  /** Decodes fields whose text, once laid out by {@code records}, is in {@code charset}. */
  public LayoutDecoding(RecordSchema schema, Charset charset, Supplier<PreparedRecords> records) {
    this.records = records;
    this.schema = schema;
    layout = schema.layout();
    tree = schema.tree();
    mode = schema.mode();
    reading = schema.reading(charset);
  }

  /** Decodes records in place, with no padding or skipping. */
  public LayoutDecoding(RecordSchema schema) {
    this(
        schema,
        schema.charset(),
        schema.layout().isUnbounded() ? PreparedRecords.WithEnds::new : PreparedRecords::new);
  }

  @Override
  public RowShape shape() {
    boolean keepsEveryRecord =
        mode != Mode.DROPMALFORMED && !records.get().inspectsRecords() && tree.isEmpty();
    return new RowShape(
        allColumns(),
        StructOf.of(),
        hiddenColumns(schema),
        filterable(),
        neverNull(),
        keepsEveryRecord,
        !keepsEveryRecord || layout.root().isAlwaysChecked(),
        recordsPerBlock());
  }

  /**
   * The hidden column {@code _errors}, under PERMISSIVE. It is left out if the layout has its own
   * field of that name.
   */
  private static StructOf hiddenColumns(RecordSchema schema) {
    return schema.mode() == Mode.PERMISSIVE
            && !schema.hasField(Layout.ERRORS)
            && !schema.hasColumn(Layout.ERRORS)
        ? StructOf.of(ERRORS)
        : StructOf.of();
  }

  private StructOf allColumns() {
    List<StructMember> members = new ArrayList<>(schema.columns().members());
    if (mode == Mode.PERMISSIVE) {
      members.add(new StructMember(Layout.CORRUPT_RECORD, ColumnType.Scalar.BINARY));
    }
    return new StructOf(members);
  }

  @Override
  public BlockDecoder decoder(StructOf selected, Condition<ColumnTest> filter) {
    if (schema.nests()) {
      return new NestedDecoder(schema, selected, reading, records.get());
    }
    BiFunction<StructOf, Condition<ColumnTest>, BlockDecoder> plain =
        (columns, test) -> new LayoutDecoder(schema, columns, test, reading, records.get());
    return schema.has(Rule.FLATTENS)
        ? new FlatDecoder(FlatColumns.of(layout.root()), selected, filter, plain)
        : plain.apply(selected, filter);
  }

  private StructOf filterable() {
    if (schema.has(Rule.FLATTENS)) {
      return FlatColumns.struct(
          FlatColumns.of(layout.root()).stream().filter(column -> !column.isInTable()).toList());
    }
    return schema.nests() ? StructOf.of() : layout.root().columnType();
  }

  @Override
  public Optional<TreeFinder> treeFinder() {
    return tree.isEmpty()
        ? Optional.empty()
        : Optional.of(new LayoutTreeFinder(schema, tree, reading, records.get()));
  }

  private Set<String> neverNull() {
    if (layout.root().varies() || records.get().mayBeShort()) {
      return Set.of();
    }
    return layout.root().fields().stream()
        .filter(
            field ->
                mode != Mode.PERMISSIVE
                    && field.when() == null
                    // The name of a flattened struct or table may be that of a column inside it.
                    && !(schema.has(Rule.FLATTENS)
                        && (field.type() instanceof Group || field.type() instanceof Repeated))
                    && !field.type().has(FieldType.Trait.MAY_BE_NULL))
        .map(Field::name)
        .collect(Collectors.toSet());
  }

  private int recordsPerBlock() {
    return (int)
        Math.max(
            1,
            Math.min(
                VALUES_PER_BLOCK / Math.max(1, layout.valuesPerRecord()),
                PADDED_BYTES_PER_BLOCK / Math.max(1, layout.width())));
  }

  /**
   * The values of a block's first record, each with its bytes and any problem. The mode must be
   * PERMISSIVE.
   */
  public List<InspectedValue> inspect(RecordBlock block) {
    return new RecordInspection(schema, reading, records.get(), block).values();
  }
}
