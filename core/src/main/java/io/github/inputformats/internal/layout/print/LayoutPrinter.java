package io.github.inputformats.internal.layout.print;

import static java.util.stream.Collectors.joining;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.charset.Encoding;
import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.column.match.Literal;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.field.AsDouble;
import io.github.inputformats.internal.layout.field.BinaryFloat;
import io.github.inputformats.internal.layout.field.BinaryInteger;
import io.github.inputformats.internal.layout.field.Bits;
import io.github.inputformats.internal.layout.field.Bytes;
import io.github.inputformats.internal.layout.field.Characters;
import io.github.inputformats.internal.layout.field.Constrained;
import io.github.inputformats.internal.layout.field.Counted;
import io.github.inputformats.internal.layout.field.DecimalMarks;
import io.github.inputformats.internal.layout.field.Display;
import io.github.inputformats.internal.layout.field.Endian;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldTest;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Flag;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Packed;
import io.github.inputformats.internal.layout.field.Real;
import io.github.inputformats.internal.layout.field.Reference;
import io.github.inputformats.internal.layout.field.Repeated;
import io.github.inputformats.internal.layout.field.Sign;
import io.github.inputformats.internal.layout.field.TimeForm;
import io.github.inputformats.internal.layout.field.Timed;
import io.github.inputformats.internal.layout.parse.LayoutParser;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a layout, such as a copybook's, in the layout language. */
public final class LayoutPrinter {
  /** An open struct: its fields so far, and the hidden ones that conditions and counts need. */
  private record Scope(List<Field> printed, Map<Field, String> helpers) {}

  private final List<Scope> scopes = new ArrayList<>();
  private int madeNames;

  private final ConditionPrinter conditions;

  private final boolean decimalComma;

  private LayoutPrinter(Charset charset, boolean decimalComma) {
    this.decimalComma = decimalComma;
    conditions = new ConditionPrinter(charset, this::subject);
  }

  /** Prints one field per line. Throws if the layout language cannot say where a field lies. */
  public static String print(RecordSchema schema) {
    return new LayoutPrinter(schema.charset(), schema.has(RecordSchema.Rule.DECIMAL_COMMA))
        .fields(schema.layout().root());
  }

  private String fields(Group group) {
    Scope scope = new Scope(new ArrayList<>(), new LinkedHashMap<>());
    scopes.add(scope);
    List<String> lines = new ArrayList<>();
    for (Field field : group.stored()) {
      String place = place(field, scope.printed(), lines);
      String hidden = needsNameIfSkipped(field) ? "_skipped" + ++madeNames : "_";
      boolean skipped = field.name().isEmpty();
      FieldType type = skipped ? filler(field) : field.type();
      lines.add(
          (skipped ? hidden : name(field.name()))
              + " "
              + type(type)
              + place
              + (field.has(Field.Mark.NOT_NULL) ? " not null" : "")
              + when(field)
              + (skipped && needsNameIfSkipped(field) ? " skip" : ""));
      scope.printed().add(skipped ? field.named(hidden).with(type) : field);
    }
    scopes.remove(scopes.size() - 1);
    return withHelpers(scope, lines);
  }

  /** Others may have to name a field that moves or may be absent. */
  private static boolean needsNameIfSkipped(Field field) {
    return field.anchor() > 0 || field.has(Field.Mark.ONLY_WHEN);
  }

  /**
   * The type to print for a skipped field. Text stays text, so that a write fills it with spaces,
   * and a binary number keeps its alignment.
   */
  private static FieldType filler(Field field) {
    FieldType type = field.type();
    boolean mayCount = type.isCount() && needsNameIfSkipped(field);
    if (type.varies()
        || field.isAlwaysChecked()
        || mayCount
        || type instanceof BinaryInteger
        || type instanceof BinaryFloat) {
      return type;
    }
    return type.innermost().has(FieldType.Trait.TEXTUAL)
        ? new Characters(type.width())
        : new Bytes(type.width());
  }

  private String withHelpers(Scope scope, List<String> lines) {
    List<String> all = new ArrayList<>();
    scope
        .helpers()
        .forEach(
            (field, name) ->
                all.add(name + " " + type(field.type()) + " at " + field.offset() + " skip"));
    all.add(lines.get(0) + (all.isEmpty() ? "" : " at 0"));
    all.addAll(lines.subList(1, lines.size()));
    return String.join(",\n", all);
  }

  /**
   * The {@code at} that a field needs. A gap before a field that moves becomes a line of its own.
   */
  private static String place(Field field, List<Field> earlier, List<String> lines) {
    if (earlier.isEmpty()) {
      return "";
    }
    Field last = earlier.get(earlier.size() - 1);
    int anchor = last.varies() ? last.endAnchor() : last.anchor();
    int gap = field.offset() - (last.varies() ? 0 : last.end());
    if (field.anchor() == anchor
        && gap == 0
        && earlier.stream().filter(other -> anchor > 0 && other.endAnchor() == anchor).count()
            < 2) {
      return "";
    }
    if (field.anchor() == 0) {
      return " at " + field.offset();
    }
    if (field.anchor() == anchor && gap > 0) {
      lines.add("_ bytes(" + gap + ")");
      return "";
    }
    return " at "
        + name(
            earlier.stream()
                .filter(
                    other -> other.anchor() == field.anchor() && other.offset() == field.offset())
                .findFirst()
                .orElseThrow(() -> unprintable(field))
                .name());
  }

  private static InputException unprintable(Field field) {
    return new InputException(
        "A layout cannot say where " + field.name() + " lies, behind a table that varies.");
  }

  private static String name(String name) {
    return name.matches("[A-Za-z_]\\w*") && !name.equals("_") ? name : LayoutParser.quote(name);
  }

  static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  private String when(Field field) {
    Condition<FieldTest> when = field.when();
    if (when == null) {
      return "";
    }
    Field.Role role = Objects.requireNonNullElse(field.role(), Field.Role.NONE);
    String parent =
        Stream.of(role.parent().split("\\.", -1)).map(LayoutPrinter::name).collect(joining("."));
    return (field.has(Field.Mark.ONLY_WHEN) ? " only when " : " when ")
        + conditions.print(when)
        + (role.carry() ? " carry" : "")
        + (role.parent().isEmpty() ? "" : " under " + parent)
        + (role.end() == Field.End.NEITHER ? "" : " " + role.end().name().toLowerCase(Locale.ROOT));
  }

  /**
   * The name by which a condition or a count refers to a field. It is an earlier, unconditional
   * field with the same place and type, or else a hidden field that is added for this.
   */
  private String subject(Reference reference) {
    Field wanted = reference.field();
    Scope scope = scopes.get(reference.depth());
    for (Field field : scope.printed()) {
      boolean shadowed =
          scopes.stream()
              .skip(reference.depth() + 1L)
              .flatMap(inner -> inner.printed().stream())
              .anyMatch(other -> other.name().equalsIgnoreCase(field.name()));
      if (!shadowed
          && !field.name().equals("_")
          && Objects.equals(field.when(), wanted.when())
          && field.anchor() == wanted.anchor()
          && field.offset() == wanted.offset()
          && field.type().equals(wanted.type())) {
        return name(field.name());
      }
    }
    if (wanted.anchor() > 0 || wanted.when() != null) {
      throw unprintable(wanted);
    }
    return scope.helpers().computeIfAbsent(wanted, any -> "_key" + ++madeNames);
  }

  private String type(FieldType type) {
    return type.accept(new Types(""));
  }

  /** Writes a type, with an array's brackets between its name and its clauses. */
  private final class Types implements FieldType.Visitor<String> {
    private final String brackets;

    Types(String brackets) {
      this.brackets = brackets;
    }

    private String order(Endian order) {
      return " " + order.toString().toLowerCase(Locale.ROOT);
    }

    private String scale(int scale) {
      return scale == 0 ? "" : " scale " + scale;
    }

    @Override
    public String visit(BinaryInteger type) {
      return (type.signed() ? "int" : "uint")
          + Byte.SIZE * type.width()
          + brackets
          + order(type.order())
          + scale(type.scale());
    }

    @Override
    public String visit(BinaryFloat type) {
      return type.name() + brackets + order(type.order());
    }

    @Override
    public String visit(Characters type) {
      return "text("
          + type.width()
          + ")"
          + brackets
          + encoding(type.encoding())
          + (type.right() ? " right" : "");
    }

    @Override
    public String visit(Bytes type) {
      return "bytes(" + type.width() + ")" + brackets;
    }

    @Override
    public String visit(Display type) {
      String blank = (type.blankIsZero() ? " blank zero" : "") + (type.right() ? " right" : "");
      if (!type.picture().isEmpty()) {
        return "picture("
            + literal(DecimalMarks.swapped(picture(type), decimalComma))
            + ")"
            + brackets
            + blank;
      }
      boolean separate =
          EnumSet.of(Sign.MINUS_ONLY, Sign.LEADING, Sign.TRAILING).contains(type.sign());
      return (separate ? "number(" : "zoned(")
          + type.width()
          + (type.places() > 0 ? "," + type.places() : "")
          + ")"
          + brackets
          + scale(type.scale())
          + implied(type.implied())
          + blank;
    }

    private String implied(int places) {
      return places == 0 ? "" : " implied " + places;
    }

    /**
     * The picture with its V put back before the implied decimal places. The stored picture lacks
     * the V, since it takes no character.
     */
    private String picture(Display type) {
      String picture = type.picture();
      int at = picture.length();
      for (int left = type.scale(); left > 0; at--) {
        char symbol = picture.charAt(at - 1);
        left -=
            "9Z*".indexOf(symbol) >= 0
                    || ("+-$".indexOf(symbol) >= 0 && picture.indexOf(symbol) < at - 1)
                ? 1
                : 0;
      }
      return type.scale() == 0 ? picture : picture.substring(0, at) + "V" + picture.substring(at);
    }

    @Override
    public String visit(Packed type) {
      return (type.signNibble() ? "packed(" : "bcd(")
          + type.width()
          + ")"
          + brackets
          + scale(type.scale());
    }

    @Override
    public String visit(Group type) {
      return "struct<\n" + fields(type).indent(2).stripTrailing() + ">" + brackets;
    }

    @Override
    public String visit(Repeated type) {
      String length = type.compact() ? size(type.limit()) : "" + type.length();
      return type.element().accept(new Types(brackets + "[" + length + "]"))
          + (type.compact() || type.limit() == null ? "" : " limit " + size(type.limit()));
    }

    @Override
    public String visit(Counted type) {
      if (type.unit() > 1) {
        throw new InputException(
            "A layout cannot count characters of two bytes, as this copybook's VARCHAR does.");
      }
      if (!type.compact()) {
        return type.whole().accept(this) + " limit " + size(type.length());
      }
      return (type.text() ? "text(" : "bytes(")
          + size(type.length())
          + ")"
          + brackets
          + encoding(type.encoding());
    }

    private String encoding(@Nullable Encoding own) {
      return own == null ? "" : " encoding " + literal(own.charset().name());
    }

    @Override
    public String visit(Real type) {
      return "real(" + type.width() + ")" + brackets + implied(type.implied());
    }

    @Override
    public String visit(AsDouble type) {
      return type.stored().accept(this) + " as double";
    }

    @Override
    public String visit(Bits type) {
      return "%s bits %s-%s"
          .formatted(visit(type.word()), type.low(), type.low() + type.count() - 1);
    }

    @Override
    public String visit(Flag type) {
      return type.stored().accept(this).replaceFirst("uint8", "bool");
    }

    @Override
    public String visit(Constrained type) {
      return type.stored().accept(this)
          + marks(" null", type.nulls())
          + marks(" expect", type.expected());
    }

    private String marks(String clause, List<Literal> literals) {
      return literals.isEmpty()
          ? ""
          : literals.stream().map(this::mark).collect(joining(", ", clause + " (", ")"));
    }

    private String mark(Literal mark) {
      return switch (mark.kind()) {
        case NUMBER -> mark.text().matches("-?\\d.*") ? mark.text() : literal(mark.text());
        case TEXT -> literal(mark.text());
        case HEX -> "x" + literal(mark.text());
      };
    }

    @Override
    public String visit(Timed type) {
      boolean isDate = type.columnType() == ColumnType.Scalar.DATE;
      String clause = type.stored().accept(this) + (isDate ? " as date " : " as timestamp ");
      if (type.form() instanceof TimeForm.Written pattern) {
        return clause
            + literal(pattern.text())
            + (pattern.firstYear() > 0 ? " from " + pattern.firstYear() : "");
      }
      return clause
          + TimeForm.Ticks.UNITS.entrySet().stream()
              .filter(unit -> !isDate && unit.getValue().equals(type.form()))
              .map(Map.Entry::getKey)
              .findFirst()
              .orElse("days");
    }

    private String size(@Nullable Reference counter) {
      return counter == null ? "*" : subject(counter);
    }
  }
}
