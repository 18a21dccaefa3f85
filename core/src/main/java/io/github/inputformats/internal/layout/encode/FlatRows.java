package io.github.inputformats.internal.layout.encode;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.ArrayOf;
import io.github.inputformats.internal.column.ColumnType.Scalar;
import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.layout.FlatColumns;
import io.github.inputformats.internal.layout.FlatColumns.FlatColumn;
import io.github.inputformats.internal.layout.FlatColumns.Step;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.encode.value.Value;
import io.github.inputformats.internal.layout.encode.value.Values;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Reference;
import io.github.inputformats.internal.layout.field.Repeated;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts the columns of {@code flatten=true} back into the structs and arrays of their record. */
public final class FlatRows {
  /** A value of the record: a column, or a struct or an array of such values. */
  private static final class Part {
    final String name;

    /** Its dotted name, as a refusal gives it; set for a struct or an array with a when. */
    String path = "";

    final List<Part> parts = new ArrayList<>();

    /** The position of its column in the row; negative for a struct or an array. */
    int position = -1;

    ColumnType type = Scalar.VOID;
    boolean isConditional;

    /** Set for a table whose size varies. */
    boolean isCounted;

    /** The column of that table's count, if the rows have it, and a holder of its value. */
    int countPosition = -1;

    Value count = new Value(Scalar.VOID);

    Part(String name) {
      this.name = name;
    }
  }

  private final StructOf given;
  private final List<FlatColumn> flat;
  private final Map<String, Integer> positions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final List<Part> conditionals = new ArrayList<>();
  private final Part root;

  /**
   * Columns that are all null may be a null struct, or a struct of nulls. These are the parts with
   * a when that are tried as present, the latest first.
   */
  private final List<Part> tried = new ArrayList<>();

  /**
   * Whether the parts with no when are tried as null, as those past the end of a short record are.
   */
  private boolean triesNullStructs;

  public FlatRows(RecordSchema schema, StructOf given) {
    this.given = given;
    flat = FlatColumns.of(schema.layout().root());
    IntStream.range(0, given.members().size())
        .forEach(at -> positions.putIfAbsent(given.members().get(at).name(), at));
    root = new Part("");
    addMembers(root, flat, 0);
    // Other columns stay as they are, for the encoder to use or to refuse.
    Set<Integer> taken =
        flat.stream().map(column -> positions.get(column.name())).collect(Collectors.toSet());
    IntStream.range(0, given.members().size())
        .filter(at -> !taken.contains(at))
        .forEach(at -> root.parts.add(column(given.members().get(at).name(), at)));
    root.type = structOf(root);
  }

  /** The columns of the rows that {@link #encode} gives its encoder. */
  public StructOf recordColumns() {
    return (StructOf) root.type;
  }

  private Part column(String name, int position) {
    Part part = new Part(name);
    part.position = position;
    part.type = given.members().get(position).type();
    return part;
  }

  private static StructOf structOf(Part struct) {
    return new StructOf(
        struct.parts.stream().map(member -> new StructMember(member.name, member.type)).toList());
  }

  private static Collection<List<FlatColumn>> grouped(List<FlatColumn> columns, int depth) {
    return columns.stream()
        .collect(
            Collectors.groupingBy(
                column ->
                    column.steps().get(depth).field().name()
                        + " "
                        + column.steps().get(depth).slot(),
                LinkedHashMap::new,
                Collectors.toList()))
        .values();
  }

  private void addMembers(Part struct, List<FlatColumn> columns, int depth) {
    for (List<FlatColumn> ofMember : grouped(columns, depth)) {
      if (ofMember.stream().anyMatch(column -> positions.containsKey(column.name()))) {
        Field field = ofMember.get(0).steps().get(depth).field();
        Part member = part(field.name(), field.type(), ofMember, depth + 1);
        member.isConditional = field.when() != null;
        struct.parts.add(member);
        if (member.isConditional && member.position < 0) {
          member.path =
              ofMember.get(0).steps().subList(0, depth + 1).stream()
                  .filter(Step::isMember)
                  .map(step -> step.field().name())
                  .collect(joining("."));
          conditionals.add(member);
        }
      }
    }
  }

  /** The value of these columns, which all start with the same {@code depth} steps. */
  private Part part(String name, FieldType type, List<FlatColumn> columns, int depth) {
    FlatColumn first = columns.get(0);
    if (first.steps().size() == depth) {
      Integer position = positions.get(first.name());
      return position == null ? new Part(name) : column(name, position);
    }
    Part part = new Part(name);
    if (!(type instanceof Repeated array)) {
      addMembers(part, columns, depth);
      part.type = structOf(part);
      return part;
    }
    for (List<FlatColumn> ofElement : grouped(columns, depth)) {
      Part element = part(name, array.element(), ofElement, depth + 1);
      part.parts.add(element);
      if (!element.type.equals(part.parts.get(0).type)) {
        throw new InputException(
            "Under flatten, every slot of the table %s needs the same columns, of the same types. The slot of %s differs from that of %s. Add or cast its columns."
                .formatted(name, ofElement.get(0).name(), first.name()));
      }
    }
    part.type = new ArrayOf(part.parts.get(0).type);
    part.isCounted = array.limit() != null || array.compact();
    findCount(part, array.limit(), first.steps().subList(0, depth));
    return part;
  }

  private void findCount(Part table, @Nullable Reference limit, List<Step> stepsToTable) {
    for (FlatColumn column : limit == null ? List.<FlatColumn>of() : flat) {
      // Inside another table, the count must lie in the same slot of that.
      int shared = column.steps().size() - (column.fields().size() - requireNonNull(limit).depth());
      if (limit.isAt(column.fields())
          && shared <= stepsToTable.size()
          && column.steps().subList(0, shared).equals(stepsToTable.subList(0, shared))
          && positions.containsKey(column.name())) {
        table.countPosition = requireNonNull(positions.get(column.name()));
        table.count = new Value(given.members().get(table.countPosition).type());
        return;
      }
    }
  }

  /**
   * Encodes a flat row. Null columns may stand for a null struct or for a struct of nulls, so if
   * one meaning is refused, the other is tried.
   */
  public byte[] encode(Values row, Function<Values, byte[]> encoder) {
    triesNullStructs = false;
    tried.clear();
    try {
      return encoder.apply(asRecord(row));
    } catch (InputException refusal) {
      List<Part> untried =
          new ArrayList<>(conditionals.stream().filter(part -> !hasValue(part, row)).toList());
      for (InputException latest = refusal; tryNext(latest, untried); ) {
        try {
          return encoder.apply(asRecord(row));
        } catch (InputException stillRefused) {
          latest = stillRefused;
        }
      }
      throw refusal;
    }
  }

  /** Chooses the next meaning by the field that was refused, or returns false if none is left. */
  private boolean tryNext(InputException refusal, List<Part> untried) {
    String field = refusal instanceof UnfitValueException unfit ? unfit.field() : "";
    boolean tookOneBack =
        !(refusal instanceof UnfitValueException unfit && unfit.isOfNull())
            && tried.stream()
                .filter(part -> part.path.equals(field))
                .findFirst()
                .map(tried::remove)
                .orElse(false);
    Optional<Part> next = untried.stream().filter(part -> part.path.equals(field)).findFirst();
    if (next.isPresent()) {
      untried.remove(next.get());
      tried.add(0, next.get());
      return true;
    }
    boolean goesOn = tookOneBack || !triesNullStructs;
    triesNullStructs |= !tookOneBack;
    return goesOn;
  }

  /** A row with the columns of its record, in the meaning in which it was last encoded. */
  Values asRecord(Values row) {
    return new Parts(root, root.parts.size(), row);
  }

  private static boolean hasValue(Part part, Values row) {
    for (int i = 0; i < part.parts.size(); i++) {
      if (hasValue(part.parts.get(i), row)) {
        return true;
      }
    }
    return part.position >= 0 && !row.isNull(part.position);
  }

  /** How many slots of a table are in use: as many as its count says, and all that have a value. */
  private static int sizeOf(Part table, Values row) {
    int size = table.parts.size();
    while (table.isCounted && size > 0 && !hasValue(table.parts.get(size - 1), row)) {
      size--;
    }
    if (table.countPosition >= 0 && !row.isNull(table.countPosition)) {
      row.read(table.countPosition, table.count);
      size = (int) Math.max(size, Math.min(table.parts.size(), table.count.unscaled(0)));
    }
    return size;
  }

  /** The first members of a struct, or elements of an array. */
  private final class Parts implements Values {
    private final Part whole;
    private final int size;
    private final Values row;

    Parts(Part whole, int size, Values row) {
      this.whole = whole;
      this.size = size;
      this.row = row;
    }

    @Override
    public int size() {
      return size;
    }

    @Override
    public boolean isNull(int index) {
      Part part = whole.parts.get(index);
      if (part.parts.isEmpty()) {
        return part.position < 0 || row.isNull(part.position);
      }
      boolean hasNullCount = part.countPosition >= 0 && row.isNull(part.countPosition);
      return (triesNullStructs || hasNullCount || part.isConditional)
          && !tried.contains(part)
          && !hasValue(part, row);
    }

    @Override
    public void read(int index, Value into) {
      Part part = whole.parts.get(index);
      if (part.position >= 0) {
        row.read(part.position, into);
      } else if (isNull(index)) {
        into.setNull();
      } else {
        into.setParts(
            new Parts(
                part, part.type instanceof ArrayOf ? sizeOf(part, row) : part.parts.size(), row));
      }
    }
  }
}
