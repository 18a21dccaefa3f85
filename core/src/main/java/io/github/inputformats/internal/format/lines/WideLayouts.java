package io.github.inputformats.internal.format.lines;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.charset.Encoding;
import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.column.match.Literal;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.field.AsDouble;
import io.github.inputformats.internal.layout.field.BinaryFloat;
import io.github.inputformats.internal.layout.field.BinaryInteger;
import io.github.inputformats.internal.layout.field.Bits;
import io.github.inputformats.internal.layout.field.Bytes;
import io.github.inputformats.internal.layout.field.Characters;
import io.github.inputformats.internal.layout.field.Constrained;
import io.github.inputformats.internal.layout.field.Counted;
import io.github.inputformats.internal.layout.field.Display;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldTest;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Flag;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Initial;
import io.github.inputformats.internal.layout.field.Packed;
import io.github.inputformats.internal.layout.field.Real;
import io.github.inputformats.internal.layout.field.Reference;
import io.github.inputformats.internal.layout.field.Repeated;
import io.github.inputformats.internal.layout.field.Timed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Converts a layout whose widths count characters to UTF-32, with four bytes a character. */
final class WideLayouts implements FieldType.Visitor<FieldType> {
  static final Encoding ENCODING = new Encoding("UTF-32BE", true);
  static final int UNIT = 4;

  private WideLayouts() {}

  static RecordSchema of(RecordSchema schema) {
    return schema
        .with(new Layout(new WideLayouts().visit(schema.layout().root()), false))
        .with(ENCODING);
  }

  private Field field(Field field) {
    Condition<FieldTest> when = field.when();
    Condition<FieldTest> moved =
        when == null
            ? null
            : when.map(
                test ->
                    Condition.of(test.with(reference(test.subject()), literals(test.literals()))));
    Initial initial = field.initial();
    // A skipped field may be binary, which a line cannot hold. Only its width matters, so it is
    // treated as text of that width.

    boolean isFiller =
        field.name().isEmpty()
            && !field.type().varies()
            && !isTextual(field.type())
            && !field.type().holdsAny(FieldType.Trait.EXPECTS);
    FieldType type = isFiller ? new Characters(field.type().width()) : field.type();
    return field
        .movedBy((UNIT - 1) * field.offset())
        .with(type.accept(this))
        .with(moved, field.role())
        .withInitial(
            initial == null
                ? null
                : new Initial(
                    literals(initial.parts()),
                    initial.repeats(),
                    UNIT * initial.offset(),
                    initial.ofGroup()));
  }

  private static boolean isTextual(FieldType type) {
    return type.innermost() instanceof Group || type.innermost().has(FieldType.Trait.TEXTUAL);
  }

  private Reference reference(Reference reference) {
    return new Reference(reference.depth(), field(reference.field()));
  }

  private @Nullable Reference counter(@Nullable Reference counter) {
    return counter == null ? null : reference(counter);
  }

  @Override
  public Group visit(Group type) {
    return Group.of(type.stored().stream().map(this::field).toList());
  }

  @Override
  public FieldType visit(Repeated type) {
    return new Repeated(
        type.element().accept(this), type.length(), counter(type.limit()), type.compact());
  }

  @Override
  public FieldType visit(Characters type) {
    return new Characters(UNIT * type.width()).aligned(type.right());
  }

  @Override
  public FieldType visit(Counted type) {
    return new Counted(true, counter(type.length()), null, UNIT, type.most(), type.compact());
  }

  @Override
  public FieldType visit(Display type) {
    return new Display(
        UNIT * type.width(),
        type.digits(),
        type.places(),
        type.scale(),
        type.implied(),
        type.sign(),
        type.picture(),
        type.blankIsZero(),
        type.right());
  }

  @Override
  public FieldType visit(Real type) {
    return new Real(UNIT * type.width(), type.implied());
  }

  @Override
  public FieldType visit(AsDouble type) {
    return new AsDouble(type.stored().accept(this));
  }

  @Override
  public FieldType visit(Timed type) {
    return new Timed(type.stored().accept(this), type.columnType(), type.form());
  }

  @Override
  public FieldType visit(Constrained type) {
    return new Constrained(
        type.stored().accept(this), literals(type.nulls()), literals(type.expected()));
  }

  private static List<Literal> literals(List<Literal> literals) {
    return literals.stream()
        .map(
            literal ->
                literal.kind() == Literal.Domain.HEX
                    ? new Literal(Literal.Domain.HEX, literal.text().replaceAll("..", "000000$0"))
                    : literal)
        .toList();
  }

  @Override
  public FieldType visit(BinaryInteger type) {
    throw binary();
  }

  @Override
  public FieldType visit(BinaryFloat type) {
    throw binary();
  }

  @Override
  public FieldType visit(Bytes type) {
    throw binary();
  }

  @Override
  public FieldType visit(Packed type) {
    throw binary();
  }

  @Override
  public FieldType visit(Bits type) {
    throw binary();
  }

  @Override
  public FieldType visit(Flag type) {
    throw binary();
  }

  private static InputException binary() {
    return new InputException(
        "A binary field has no place in a line. Use text, number, zoned or real.");
  }
}
