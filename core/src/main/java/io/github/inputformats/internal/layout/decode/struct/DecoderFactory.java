package io.github.inputformats.internal.layout.decode.struct;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.ArrayOf;
import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema.Reading;
import io.github.inputformats.internal.layout.RecordTree.RecordType;
import io.github.inputformats.internal.layout.decode.locate.FieldLocator;
import io.github.inputformats.internal.layout.decode.locate.PlannedField;
import io.github.inputformats.internal.layout.decode.slot.Faults;
import io.github.inputformats.internal.layout.decode.slot.FieldDecoder;
import io.github.inputformats.internal.layout.decode.struct.StructDecoder.DecodedMember;
import io.github.inputformats.internal.layout.decode.value.InPlaceDecoder;
import io.github.inputformats.internal.layout.decode.value.ValueDecoders;
import io.github.inputformats.internal.layout.field.Counted;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldPath;
import io.github.inputformats.internal.layout.field.FieldTest;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Reference;
import io.github.inputformats.internal.layout.field.Repeated;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Chooses the decoders of the selected fields, once a task. */
public final class DecoderFactory {
  /**
   * What to decode of a field.
   *
   * @param selected the parts that become columns; null for none
   * @param checked whether the other parts are decoded too, for their faults
   */
  private record Want(
      String name, @Nullable ColumnType selected, boolean checked, PlannedField planned) {}

  private final Reading reading;

  /** The locator that all the decoders share. Each moves it to its own slot before use. */
  public final FieldLocator locator;

  private final ElementMemory memory = new ElementMemory();

  /**
   * The filter's decoders of the record's own single values, by name, for the query's decoder to
   * share.
   */
  private final Map<String, FieldDecoder> filtered = new HashMap<>();

  private FilteredField.@Nullable Pass filtering;
  private boolean anyCanBeCut;

  private @Nullable Carry carry;

  public DecoderFactory(Layout layout, Reading reading) {
    this.reading = reading;
    locator = new FieldLocator(layout, reading);
  }

  /**
   * The decoder of a record's field that a filter tests. A record's decoder that is made later
   * takes over its values where it can.
   */
  public FieldDecoder tested(
      Group root, StructOf selected, boolean mayBeShort, FilteredField.Pass pass) {
    filtering = pass;
    FieldDecoder decoder = record(root, selected, false, mayBeShort);
    filtering = null;
    return decoder;
  }

  /** Makes carried fields take their values from the records that {@code found} finds. */
  public void carryBy(Carry found) {
    carry = found;
  }

  /** A record's decoder. With {@code checkAll}, its faults do not depend on the selection. */
  public FieldDecoder record(Group root, StructOf selected, boolean checkAll, boolean mayBeShort) {
    anyCanBeCut = mayBeShort;
    return struct(root, new Want("", selected, checkAll, locator.root));
  }

  private FieldDecoder struct(Group group, Want want) {
    List<StructMember> members =
        want.selected() instanceof StructOf struct ? struct.members() : List.of();
    Map<String, ColumnType> selected = new HashMap<>();
    members.forEach(member -> selected.put(member.name(), member.type()));
    Map<String, Column> columns = new HashMap<>();
    List<DecodedMember> parts = new ArrayList<>();
    for (Field field : group.fields()) {
      if (selected.containsKey(field.name())
          || (want.checked() && canFail(field))
          || expects(field)
          || (field.holdsNotNull() && canFail(field))) {
        parts.add(
            part(
                field,
                want.planned().member(field.name()),
                want,
                selected.get(field.name()),
                columns));
      }
    }
    for (int i = 0; i < group.stored().size(); i++) {
      Field field = group.stored().get(i);
      if (field.name().isEmpty() && expects(field)) {
        parts.add(part(field, want.planned().members.get(i), want, null, columns));
      }
    }
    Column column =
        new Column(
            new StructOf(members),
            members.stream().map(member -> requireNonNull(columns.get(member.name()))).toList());
    return new StructDecoder(
        column, new Faults.Site(want.name(), group.width()), group, want.planned(), parts, locator);
  }

  private DecodedMember part(
      Field field,
      PlannedField planned,
      Want parent,
      @Nullable ColumnType selected,
      Map<String, Column> columns) {
    String name = parent.name().isEmpty() ? field.name() : parent.name() + "." + field.name();
    Want want = new Want(name, selected, parent.checked(), planned);
    Optional<FieldDecoder> inPlace =
        planned.depth == 1 ? InPlaceDecoder.of(field) : Optional.empty();
    RecordType type = carry == null ? null : carry.carried(name);
    FieldDecoder decoder =
        type != null ? carried(type, want) : inPlace.orElseGet(() -> shared(field, want));
    columns.put(field.name(), decoder.column);
    return new DecodedMember(decoder, field);
  }

  /** A carried field is decoded as a plain one, but from other records. */
  private FieldDecoder carried(RecordType type, Want want) {
    Carry known = requireNonNull(carry);
    FieldPath path = type.path();
    ColumnType selected =
        Objects.requireNonNullElse(want.selected(), path.field().type().columnType());
    carry = null;
    FieldDecoder alone =
        record(
            path.alone(known.root, path.field()),
            path.selecting(selected),
            want.checked(),
            anyCanBeCut);
    carry = known;
    return new CarriedDecoder(alone, path.columnIn(alone.column.children().get(0)), known, type);
  }

  private FieldDecoder shared(Field field, Want want) {
    boolean isSingleValue =
        !field.type().varies()
            && field.type().counter() == null
            && !(field.type() instanceof Group || field.type() instanceof Repeated);
    if (want.planned().depth > 1
        || field.when() != null
        || !isSingleValue
        || field.name().isEmpty()) {
      return field(field, want);
    }
    FilteredField.Pass pass = filtering;
    return pass == null
        ? Objects.requireNonNullElseGet(filtered.get(field.name()), () -> field(field, want))
        : filtered.computeIfAbsent(
            field.name(), any -> new FilteredField(field(field, want), pass));
  }

  /** Gives a decoder the {@code when} of its field. */
  private FieldDecoder conditional(FieldDecoder decoder, Field field) {
    Condition<FieldTest> when = field.when();
    return when == null ? decoder : new ConditionalDecoder(decoder, when, this::reference, reading);
  }

  private FieldDecoder field(Field field, Want want) {
    return conditional(notNull(value(field.type(), want), want.planned()), field);
  }

  /** Gives a decoder the {@code not null} of its field, if the field's bytes can give a null. */
  private static FieldDecoder notNull(FieldDecoder decoder, PlannedField planned) {
    return planned.field.has(Field.Mark.NOT_NULL) && planned.type.has(FieldType.Trait.MAY_BE_NULL)
        ? new NotNullDecoder(decoder, planned.counter != null)
        : decoder;
  }

  private ReferenceDecoder reference(Reference reference) {
    Field field = reference.field();
    return new ReferenceDecoder(
        reference, conditional(ValueDecoders.of(field.type(), field.name(), reading), field));
  }

  private FieldDecoder value(FieldType type, Want want) {
    Faults.Site site = new Faults.Site(want.name(), type.width());
    if (type instanceof Group group) {
      return struct(group, want);
    }
    if (type instanceof Repeated array) {
      return array(array, site, want);
    }
    if (type instanceof Counted counted) {
      FieldDecoder bytes =
          counted.compact()
              ? new VaryingDecoder(site, want.planned(), null, locator, memory)
              : new LimitedDecoder(
                  site,
                  counted,
                  reference(requireNonNull(counted.length())),
                  reading.assumesVarchar());
      return counted.text()
          ? ValueDecoders.countedText(bytes, counted.charset(reading.charset()), reading)
          : bytes;
    }
    return ValueDecoders.of(type, want.name(), reading);
  }

  private FieldDecoder array(Repeated type, Faults.Site site, Want want) {
    ColumnType elements = want.selected() instanceof ArrayOf selected ? selected.element() : null;
    PlannedField planned = want.planned().element();
    FieldDecoder element =
        notNull(
            value(type.element(), new Want(want.name(), elements, want.checked(), planned)),
            planned);
    if (type.varies()) {
      return new VaryingDecoder(site, want.planned(), element, locator, memory);
    }
    Reference limit = type.limit();
    return new ArrayDecoder(site, type, element, limit == null ? null : reference(limit), memory);
  }

  private static boolean expects(Field field) {
    return field.type().holdsAny(FieldType.Trait.EXPECTS);
  }

  private boolean canFail(Field field) {
    return anyCanBeCut || field.when() != null || !field.type().has(FieldType.Trait.NEVER_BAD);
  }
}
