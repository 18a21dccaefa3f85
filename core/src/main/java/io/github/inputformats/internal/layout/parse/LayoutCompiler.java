package io.github.inputformats.internal.layout.parse;

import static io.github.inputformats.internal.layout.parse.LayoutParser.error;
import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.field.BinaryFloat;
import io.github.inputformats.internal.layout.field.BinaryInteger;
import io.github.inputformats.internal.layout.field.Bytes;
import io.github.inputformats.internal.layout.field.Characters;
import io.github.inputformats.internal.layout.field.Counted;
import io.github.inputformats.internal.layout.field.Display;
import io.github.inputformats.internal.layout.field.Endian;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldPlacer;
import io.github.inputformats.internal.layout.field.FieldTest;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.FieldType.Trait;
import io.github.inputformats.internal.layout.field.Flag;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Packed;
import io.github.inputformats.internal.layout.field.Real;
import io.github.inputformats.internal.layout.field.Reference;
import io.github.inputformats.internal.layout.field.Repeated;
import io.github.inputformats.internal.layout.field.Sign;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives declared fields their offsets, types and references. */
final class LayoutCompiler {
  /** The fields so far of each open struct, outermost first, by lower-case name. */
  private final List<Map<String, Field>> scopes = new ArrayList<>();

  private final LayoutParser.Role role;
  private final StructPadding padding;
  private final boolean compactText;
  private final boolean decimalComma;
  private boolean hasGaps;
  private int fields;

  private LayoutCompiler(LayoutParser.Role role, LayoutDefaults defaults) {
    padding = new StructPadding(defaults.packing());
    compactText = defaults.compactText();
    decimalComma = defaults.decimalComma();
    this.role = role;
  }

  static Layout compile(
      List<Declaration> declarations, LayoutDefaults defaults, LayoutParser.Role role) {
    LayoutCompiler compiler = new LayoutCompiler(role, defaults);
    Group root = compiler.group(declarations, defaults.order().orElse(null));
    return TreeRules.check(new Layout(NotNulls.spread(root, false), compiler.hasGaps));
  }

  private Group group(List<Declaration> declarations, @Nullable Endian inherited) {
    Map<String, Field> named = new LinkedHashMap<>();
    scopes.add(named);
    FieldPlacer placer = new FieldPlacer();
    for (Declaration declared : declarations) {
      FieldPlacer.AnchoredOffset place = place(declared, placer);
      FieldType type = type(declared, placer.furthest(place), order(declared, inherited));
      Field field =
          Field.of(declared.name.text(), type)
              .with(
                  new ConditionCompiler(
                          LayoutLexer.SOURCE,
                          declared,
                          this::reference,
                          name -> {
                            throw new IllegalStateException("Only a copybook has level-88 names");
                          })
                      .compile(),
                  declared.role(fields++))
              .with(Field.Mark.ONLY_WHEN, declared.onlyWhen)
              .with(Field.Mark.NOT_NULL, declared.notNull);
      placer.add(declared.isSkipped() ? field.skipped() : field, place);
      Field placed = placer.fields().get(placer.fields().size() - 1).named(field.name());
      if (!declared.name.is("_")
          && named.put(field.name().toLowerCase(Locale.ROOT), placed) != null) {
        throw error(
            declared.name,
            "there is already a field named " + declared.name + " (Spark ignores letter case).");
      }
    }
    scopes.remove(scopes.size() - 1);
    padding.after(declarations, placer);
    return closed(declarations, placer.fields());
  }

  private FieldPlacer.AnchoredOffset place(Declaration declared, FieldPlacer placer) {
    if (declared.startsWith != null) {
      return FieldPlacer.AnchoredOffset.of(sibling(declared.startsWith));
    }
    if (declared.offset != null) {
      return new FieldPlacer.AnchoredOffset(0, declared.offset);
    }
    refuseAfterRest(declared, placer.fields());
    padding.before(declared, placer);
    return placer.next();
  }

  private static void refuseAfterRest(Declaration declared, List<Field> earlier) {
    if (!earlier.isEmpty() && earlier.get(earlier.size() - 1).type().holdsAny(Trait.TAKES_REST)) {
      throw error(
          declared.name,
          "the field before "
              + declared.name
              + " takes the rest of the record, so nothing can follow it.");
    }
  }

  private Field sibling(Token name) {
    Reference found = reference(List.of(name));
    if (found.depth() != scopes.size() - 1) {
      throw error(
          name, "at names an earlier field of the same struct, and " + name + " is not one.");
    }
    return found.field();
  }

  private static @Nullable Endian order(Declaration declared, @Nullable Endian inherited) {
    if (declared.order != null) {
      return declared.order;
    }
    // A field named _ is not decoded, so it needs no byte order. The exceptions are one whose size
    // varies and one with expect.
    return declared.name.is("_") && inherited == null && !declared.varies() && !declared.expects()
        ? Endian.BIG
        : inherited;
  }

  private Group closed(List<Declaration> declarations, List<Field> all) {
    if (declarations.stream().allMatch(Declaration::isSkipped)
        && (role == LayoutParser.Role.RECORD || !scopes.isEmpty())) {
      throw error(declarations.get(0).name, "every field here is skipped. Name at least one.");
    }
    int reached = 0;
    for (Field field :
        all.stream()
            .filter(field -> field.anchor() == 0)
            .sorted(Comparator.comparingInt(Field::offset))
            .toList()) {
      hasGaps |= field.offset() > reached;
      reached = Math.max(reached, field.end());
    }
    return Group.of(all);
  }

  private FieldType type(Declaration declared, long offset, @Nullable Endian order) {
    if (role == LayoutParser.Role.PREFIX && !declared.isPlain()) {
      throw error(
          declared.name,
          "a prefix has one size, and its fields take no when, limit or varying size.");
    }
    FieldType stored = element(declared, order);
    TypeClauses clauses = new TypeClauses(LayoutLexer.SOURCE, declared);
    Reference limit = declared.dimensions.isEmpty() ? counter(declared.limit) : null;
    FieldType type =
        limit == null ? clauses.apply(stored) : clauses.limited(stored, limit, 1, compactText);
    refuseOversize(declared, offset + type.width());
    for (int i = declared.dimensions.size() - 1; i >= 0; i--) {
      Declaration.Dimension dimension = declared.dimensions.get(i);
      refuseOversize(
          declared,
          offset + (long) type.width() * (dimension.from() == null ? dimension.length() : 1));
      type = array(declared, dimension, i == 0 ? declared.limit : null, type);
    }
    if (declared.columns != null && (type.varies() || type.width() != declared.columns.size())) {
      throw error(
          declared.type,
          "cols gives %s a width of %s, which its type does not have."
              .formatted(declared.name, declared.columns.size()));
    }
    return type;
  }

  private static void refuseOversize(Declaration declared, long end) {
    if (end > Words.LARGEST_ARRAY) {
      throw error(
          declared.name, "this field ends past 2 GiB, the limit of a record (see maxRecordBytes).");
    }
  }

  private Repeated array(
      Declaration declared,
      Declaration.Dimension dimension,
      @Nullable Token limit,
      FieldType element) {
    Token length = dimension.from();
    if (element.holdsAny(Trait.TAKES_REST)) {
      throw error(declared.name, "an array's element cannot take the rest of the record.");
    }
    if (limit != null && (length != null || element.varies())) {
      throw error(
          limit,
          "limit is for slots of one size that are all stored. Write the count as the length, as in int32[n].");
    }
    if (length != null && element.leastWidth() == 0) {
      throw error(
          length, "each element of an array whose length varies must hold a field of fixed size.");
    }
    return new Repeated(
        element, dimension.length(), counter(length == null ? limit : length), length != null);
  }

  /** The field that gives a size; null for none, and for {@code *}. */
  private @Nullable Reference counter(@Nullable Token name) {
    if (name == null || name.is("*")) {
      return null;
    }
    Reference counter = reference(List.of(name));
    return TypeClauses.checkCounter(LayoutLexer.SOURCE, name, counter);
  }

  private FieldType element(Declaration declared, @Nullable Endian order) {
    int width = declared.width;

    String kind = declared.typeName().replaceAll("\\d", "");
    if (declared.widthFrom != null) {
      return Counted.unbounded(kind.equals("text"), counter(declared.widthFrom));
    }
    return switch (kind) {
      case "struct" -> group(declared.members, order);
      case "text" -> new Characters(width);
      case "cstring" -> new Characters(width, null, Characters.Padding.NUL_ENDED);
      case "real" -> new Real(width, 0);
      case "bool" -> Flag.BYTE;
      case "bytes" -> new Bytes(width);
      case "packed" -> new Packed(width, digits(2L * width - 1), 0, true, true);
      case "bcd" -> new Packed(width, digits(2L * width), 0, false, false);
      case "picture" ->
          new Picture(LayoutLexer.SOURCE, requireNonNull(declared.picture), decimalComma)
              .display(null, false);
      // The precision is the width plus the places, since a value with no point is a whole number
      // that may fill the width.
      case "number", "zoned" ->
          new Display(
              width,
              digits((long) width + declared.places),
              declared.places,
              0,
              0,
              kind.equals("zoned") ? Sign.OVERPUNCH_EITHER : Sign.MINUS_ONLY,
              "",
              false,
              false);
      case "float" -> new BinaryFloat(width, BinaryFloat.Form.IEEE, required(order, declared));
      case "ibm" -> new BinaryFloat(width, BinaryFloat.Form.IBM, required(order, declared));
      case "bfloat" -> new BinaryFloat(width, BinaryFloat.Form.BRAIN, required(order, declared));
      default ->
          new BinaryInteger(
              width, kind.equals("int"), width == 1 ? Endian.BIG : required(order, declared), 0);
    };
  }

  private static int digits(long count) {
    return (int) Math.min(ColumnType.MOST_DIGITS, count);
  }

  private static Endian required(@Nullable Endian order, Declaration declared) {
    if (order == null) {
      throw error(
          declared.name,
          "field "
              + declared.name
              + " depends on the byte order. Set the option byteOrder to little (x86, ARM, numpy's default) or big (mainframes, networks, Java).");
    }
    return order;
  }

  private Reference reference(List<Token> path) {
    Token name = path.get(0);
    for (int depth = scopes.size() - 1; depth >= 0; depth--) {
      Field field = scopes.get(depth).get(name.text().toLowerCase(Locale.ROOT));
      if (field != null) {
        return new Reference(depth, within(field, path.subList(1, path.size()), depth));
      }
    }
    throw error(
        name,
        name
            + " is not an earlier field of this struct or of one around it."
            + LayoutHints.unknownField(name));
  }

  /**
   * Resolves the rest of a dotted name inside {@code struct}. The field that is returned has its
   * offset counted as if it were a sibling of {@code struct}.
   */
  private static Field within(Field struct, List<Token> rest, int depth) {
    if (rest.isEmpty()) {
      return struct;
    }
    Token name = rest.get(0);
    List<Field> members = struct.type() instanceof Group group ? group.fields() : List.of();
    Field member =
        members.stream()
            .filter(field -> field.name().equalsIgnoreCase(name.text()))
            .findFirst()
            .orElseThrow(
                () -> error(name, struct.name() + " is not a struct with a field " + name + "."));
    return hoisted(struct, within(member, rest.subList(1, rest.size()), depth + 1), depth, name);
  }

  /**
   * A member as seen from outside its struct. It takes over the struct's condition, since it exists
   * only if the struct does.
   */
  private static Field hoisted(Field struct, Field member, int depth, Token name) {
    if (member.anchor() > 0) {
      throw error(
          name,
          name
              + " moves within its struct, or depends on a field that does, so it cannot be named from outside.");
    }
    List<Condition<FieldTest>> parts = new ArrayList<>();
    if (struct.when() != null) {
      parts.add(struct.when());
    }
    if (member.when() != null) {
      parts.add(
          member
              .when()
              .map(
                  test ->
                      Condition.of(
                          test.subject().depth() <= depth
                              ? test
                              : test.with(
                                  new Reference(
                                      depth,
                                      hoisted(
                                          struct.with(null, null),
                                          test.subject().field(),
                                          depth,
                                          name)),
                                  test.literals()))));
    }
    return new Field(
            member.name(), struct.offset() + member.offset(), member.type(), struct.anchor(), 0)
        .with(parts.isEmpty() ? null : Condition.allOf(parts), null);
  }
}
