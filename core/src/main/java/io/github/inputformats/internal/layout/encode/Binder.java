package io.github.inputformats.internal.layout.encode;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.ArrayOf;
import io.github.inputformats.internal.column.ColumnType.Scalar;
import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.RecordSchema.Rule;
import io.github.inputformats.internal.layout.RecordTree;
import io.github.inputformats.internal.layout.RecordTree.RecordType;
import io.github.inputformats.internal.layout.decode.locate.PlannedField;
import io.github.inputformats.internal.layout.encode.Binding.BoundField;
import io.github.inputformats.internal.layout.encode.Binding.FixedBytes;
import io.github.inputformats.internal.layout.encode.value.LeafEncoder;
import io.github.inputformats.internal.layout.encode.value.LeafEncoders;
import io.github.inputformats.internal.layout.encode.value.Value;
import io.github.inputformats.internal.layout.field.Bits;
import io.github.inputformats.internal.layout.field.Constrained;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Reference;
import io.github.inputformats.internal.layout.field.Repeated;
import io.github.inputformats.internal.message.Messages;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Matches a layout's fields with columns by name. Every column needs a field of a suitable type.
 * Every field needs a column, unless it has a {@code when} or is a count.
 */
final class Binder {
  private final RecordSchema schema;
  private final LeafEncoders leaves;
  private final Fillers fillers;

  /** The index of each carried type, by its name. */
  private final Map<String, Integer> carried;

  private final Set<String> counts;

  Binder(RecordSchema schema, RecordTree tree) {
    this.schema = schema;
    leaves = new LeafEncoders(schema.reading(), schema.has(Rule.PLAIN_SIGNS));
    fillers = new Fillers(schema, leaves);
    carried =
        tree.carried().stream().collect(Collectors.toMap(RecordType::name, RecordType::index));
    counts = Counts.names(schema.layout().root());
  }

  Binding bindRecord(PlannedField root, StructOf columns) {
    return bind("", root, 0, columns);
  }

  private Binding bind(String name, PlannedField planned, int index, ColumnType source) {
    FieldType type = planned.type;
    boolean allNull = source == Scalar.VOID;
    LeafEncoder leaf = null;
    List<Binding> children = List.of();
    if (type instanceof Group group && (allNull || source instanceof StructOf)) {
      children = members(prefixOf(name), planned, membersOf(source, group));
    } else if (type instanceof Repeated && (allNull || source instanceof ArrayOf)) {
      children = List.of(bind(name, planned.element(), 0, elementOf(source)));
    } else if (allNull || takes(type.columnType(), source)) {
      leaf = type.accept(leaves);
    } else {
      throw new InputException(
          "Column %s is %s, but its field holds %s. Cast the column."
              .formatted(name, source, type.columnType()));
    }
    return binding(name, planned, index, leaf, source, children);
  }

  private Binding binding(
      String name,
      PlannedField planned,
      int index,
      @Nullable LeafEncoder leaf,
      ColumnType source,
      List<Binding> children) {
    List<BoundField> parts =
        planned.type instanceof Group ? parts(prefixOf(name), planned, children) : List.of();
    boolean fillsCounts = parts.stream().anyMatch(part -> !part.counts().isEmpty());
    return new Binding(
        name,
        planned,
        index,
        leaf,
        new Value(source),
        children,
        parts,
        Stream.concat(
                parts.stream().filter(part -> part.fill() != null),
                parts.stream().filter(part -> part.constant() != null))
            .toList(),
        children.stream()
            .filter(child -> child.conditional() && child.index() != Binding.FILLED)
            .toList(),
        planned.field.when() == null ? -1 : carried.getOrDefault(name, -1),
        source == Scalar.STRING || children.stream().anyMatch(Binding::holdsText),
        !fillsCounts && isIndependent(planned, children),
        planned.varies || fillsCounts);
  }

  private static String prefixOf(String struct) {
    return struct.isEmpty() ? "" : struct + ".";
  }

  private static boolean isIndependent(PlannedField planned, List<Binding> children) {
    return !planned.varies
        && planned.counter == null
        && children.stream().allMatch(child -> child.independent() && !child.conditional());
  }

  private List<BoundField> parts(String prefix, PlannedField struct, List<Binding> members) {
    // A struct with no members bound is skipped as a whole.
    Group own = (Group) struct.type;
    Group group =
        members.isEmpty() ? Group.of(own.stored().stream().map(Field::skipped).toList()) : own;
    IdentityHashMap<Field, Fillers.Fill> fills = new IdentityHashMap<>();
    fillers.of(group).forEach(fill -> fills.put(fill.field(), fill));
    List<Reference> unbound = new ArrayList<>(Counts.in(group, struct.depth));
    unbound.removeIf(counter -> hasColumn(counter, group, prefix, members));
    Iterator<Binding> named = members.iterator();
    List<BoundField> parts = new ArrayList<>();
    for (PlannedField member : struct.members) {
      Field field = group.stored().get(parts.size());
      List<FilledCount> filled =
          unbound.stream()
              .filter(counter -> holds(field, counter, group))
              .flatMap(counter -> filled(counter, field, prefix, group, members).stream())
              .toList();
      boolean isSkipped = field.name().isEmpty();
      parts.add(
          new BoundField(
              member,
              isSkipped ? null : named.next(),
              fills.get(field),
              filled.isEmpty() ? constant(field) : null,
              filled,
              isSkipped ? skippedStruct(member) : null));
    }
    return parts;
  }

  /** A struct that varies cannot be filled with a pattern, since its own counts give its size. */
  private @Nullable Binding skippedStruct(PlannedField skipped) {
    if (!(skipped.type.innermost() instanceof Group struct) || !struct.varies()) {
      return null;
    }
    List<Binding> element =
        skipped.type instanceof Repeated
            ? List.of(requireNonNull(skippedStruct(skipped.element())))
            : List.of();
    return binding("_", skipped, Binding.NO_COLUMN, null, Scalar.VOID, element);
  }

  private static boolean hasColumn(
      Reference counter, Group struct, String prefix, List<Binding> members) {
    return counter
        .findIn(struct)
        .filter(path -> !isFilled(prefix + path.name(), members))
        .isPresent();
  }

  private static boolean isFilled(String name, List<Binding> members) {
    return members.stream()
        .anyMatch(
            member ->
                member.name().equals(name)
                    ? member.index() == Binding.FILLED
                    : isFilled(name, member.children()));
  }

  /** Whether a member of a struct is this count, or has it inside. */
  private static boolean holds(Field member, Reference counter, Group struct) {
    Field own = counter.field();
    return counter
        .findIn(struct)
        .map(path -> path.steps().get(0).name().equals(member.name()))
        .orElseGet(
            () ->
                member.anchor() == own.anchor()
                    && member.offset() <= own.offset()
                    && own.end() <= member.end()
                    && (member.type() instanceof Group
                        || (member.name().isEmpty()
                            && member.type().bare().equals(own.type().bare()))));
  }

  /** Empty if the count sizes only skipped fields, and has a value of its own to be written as. */
  private Optional<FilledCount> filled(
      Reference counter, Field holder, String prefix, Group struct, List<Binding> members) {
    Field own = counter.field();
    List<List<Binding>> counted = Counts.pathsTo(counter, members);
    if (counted.isEmpty()
        && (holder.initial() != null || own.type().has(FieldType.Trait.EXPECTS))) {
      return Optional.empty();
    }
    Binding field =
        bind(
            prefix + counter.pathIn(struct),
            PlannedField.alone(own),
            Binding.FILLED,
            Scalar.BIGINT);
    boolean yields =
        !field.sharesBits()
            && struct.fields().stream()
                .anyMatch(other -> !other.name().equals(holder.name()) && other.overlaps(own));
    return Optional.of(new FilledCount(field, counted, yields));
  }

  private @Nullable FixedBytes constant(Field field) {
    if (!field.name().isEmpty() || !field.type().holdsAny(FieldType.Trait.EXPECTS)) {
      return null;
    }
    if (!(field.type() instanceof Constrained constrained)
        || field.when() != null
        || constrained.stored() instanceof Bits) {
      throw new InputException(
          "A skipped field with expect can be written only if it is a single value, with no when, bits or as. Name it, and give it a column.");
    }
    return new FixedBytes(leaves.visit(constrained).bytesOf(constrained.expected().get(0)));
  }

  /**
   * A column of the null type may be written to a struct or an array. Each member or element then
   * counts as such a column too.
   */
  private static List<StructMember> membersOf(ColumnType source, Group group) {
    return source instanceof StructOf struct
        ? struct.members()
        : group.fields().stream().map(field -> new StructMember(field.name(), source)).toList();
  }

  private static ColumnType elementOf(ColumnType source) {
    return source instanceof ArrayOf elements ? elements.element() : source;
  }

  private List<Binding> members(String prefix, PlannedField struct, List<StructMember> columns) {
    Map<String, Integer> unmatched = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (int i = 0; i < columns.size(); i++) {
      if (unmatched.put(columns.get(i).name(), i) != null) {
        throw new InputException(
            "There are two columns named %s%s. Drop or rename one."
                .formatted(prefix, columns.get(i).name()));
      }
    }
    List<Binding> members = new ArrayList<>();
    for (PlannedField planned : struct.named()) {
      Field field = planned.field;
      Integer index = unmatched.remove(field.name());
      if (index == null && counts.contains(prefix + field.name())) {
        members.add(bind(prefix + field.name(), planned, Binding.FILLED, Scalar.VOID));
        continue;
      }
      if (index == null && field.when() != null) {
        members.add(bind(prefix + field.name(), planned, Binding.NO_COLUMN, Scalar.VOID));
        continue;
      }
      if (index == null) {
        throw new InputException(
            "The layout has a field %s%s, but there is no such column.%s Add it, or %s to fill it."
                .formatted(
                    prefix,
                    field.name(),
                    Messages.didYouMean(field.name(), unmatched.keySet()),
                    schema.has(Rule.FROM_COPYBOOK)
                        ? "set clauses=\"" + prefix + field.name() + " skip\""
                        : "name the field _"));
      }
      members.add(bind(prefix + field.name(), planned, index, columns.get(index).type()));
    }
    if (!unmatched.isEmpty()) {
      throw noField(prefix, unmatched.keySet().iterator().next());
    }
    return members;
  }

  private InputException noField(String prefix, String column) {
    return new InputException(
        !schema.nests() && isChildType(column)
            ? "Column %s%s holds records of a child type. To write them from inside their parent, set nest=true."
                .formatted(prefix, column)
            : "Column %s%s has no field in the layout, so it would be lost. Add a field, or drop the column."
                .formatted(prefix, column));
  }

  private boolean isChildType(String name) {
    return schema.tree().types().stream()
        .anyMatch(
            type -> type.parent() != RecordTree.NO_PARENT && type.name().equalsIgnoreCase(name));
  }

  private static boolean takes(ColumnType field, ColumnType source) {
    return field.isNumber() ? source.isNumber() : field.equals(source);
  }
}
