package io.github.inputformats.internal.layout.parse;

import static io.github.inputformats.internal.layout.parse.LayoutParser.error;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.Condition;
import io.github.inputformats.internal.layout.Endian;
import io.github.inputformats.internal.layout.Field;
import io.github.inputformats.internal.layout.FieldType;
import io.github.inputformats.internal.layout.FieldType.BinaryFloat;
import io.github.inputformats.internal.layout.FieldType.BinaryInteger;
import io.github.inputformats.internal.layout.FieldType.Bytes;
import io.github.inputformats.internal.layout.FieldType.Characters;
import io.github.inputformats.internal.layout.FieldType.Display;
import io.github.inputformats.internal.layout.FieldType.Group;
import io.github.inputformats.internal.layout.FieldType.Packed;
import io.github.inputformats.internal.layout.FieldType.Repeated;
import io.github.inputformats.internal.layout.FieldType.Sign;
import io.github.inputformats.internal.layout.FieldType.Trait;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.Reference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives declared fields their offsets, types and references. */
final class LayoutCompiler {
  /** The fields so far of each open struct, outermost first, by lower-case name. */
  private final List<Map<String, Field>> scopes = new ArrayList<>();

  private final boolean isPrefix;
  private boolean hasGaps;

  private LayoutCompiler(boolean isPrefix) {
    this.isPrefix = isPrefix;
  }

  static Layout compile(List<Declaration> declarations, @Nullable Endian order, boolean isPrefix) {
    LayoutCompiler compiler = new LayoutCompiler(isPrefix);
    Group root = compiler.group(declarations, order);
    return new Layout(root, compiler.hasGaps);
  }

  private Group group(List<Declaration> declarations, @Nullable Endian inherited) {
    Map<String, Field> named = new LinkedHashMap<>();
    scopes.add(named);
    List<Field> all = new ArrayList<>();
    int next = 0;
    int mark = 0;
    int marks = 0;
    long widths = 0;
    for (Declaration declared : declarations) {

      int offset = declared.offset == null ? next : declared.offset;
      mark = declared.offset == null ? mark : 0;
      if (mark > 0 && all.get(all.size() - 1).type().holdsAny(Trait.TAKES_REST)) {
        throw error(
            declared.name,
            "the field before "
                + declared.name
                + " takes the rest of the record, so nothing can follow it.");
      }
      FieldType type = type(declared, widths + offset, order(declared, inherited));
      Field field =
          new Field(
              declared.isSkipped() ? "" : declared.name.text(),
              offset,
              type,
              condition(declared),
              Field.NO_OVERLAY,
              mark,
              type.varies() ? ++marks : 0);
      if (!declared.isSkipped()
          && named.put(field.name().toLowerCase(Locale.ROOT), field) != null) {
        throw error(
            declared.name,
            "there is already a field named " + declared.name + " (Spark ignores letter case).");
      }
      all.add(field);
      next = type.varies() ? 0 : field.end();
      if (type.varies()) {
        mark = marks;
        widths += field.end();
      }
    }
    scopes.remove(scopes.size() - 1);
    return closed(declarations, all);
  }

  private static @Nullable Endian order(Declaration declared, @Nullable Endian inherited) {
    if (declared.order != null) {
      return declared.order;
    }
    // A skipped field is never decoded, so any byte order will do, unless it holds a count.
    return declared.isSkipped() && inherited == null && !declared.varies() ? Endian.BIG : inherited;
  }

  private Group closed(List<Declaration> declarations, List<Field> all) {
    if (declarations.stream().allMatch(Declaration::isSkipped) && !(isPrefix && scopes.isEmpty())) {
      throw error(declarations.get(0).name, "every field here is skipped. Name at least one.");
    }
    int reached = 0;
    for (Field field :
        all.stream()
            .filter(field -> field.after() == 0)
            .sorted(Comparator.comparingInt(Field::offset))
            .toList()) {
      hasGaps |= field.offset() > reached;
      reached = Math.max(reached, field.end());
    }
    return Group.of(all);
  }

  private FieldType type(Declaration declared, long offset, @Nullable Endian order) {
    if (isPrefix && !declared.isPlain()) {
      throw error(
          declared.name,
          "a prefix has one size, and its fields take no when, limit or varying size.");
    }
    FieldType element = element(declared, order);
    if (declared.scale != null
        && !(element instanceof BinaryInteger
            || element instanceof Display
            || element instanceof Packed)) {
      throw error(
          declared.type,
          "scale applies to integers, number, zoned and packed, not to " + declared.type + ".");
    }
    long slots = declared.lengthFrom == null ? Math.max(1, declared.length) : 1;
    if (offset + element.width() * slots > Words.LARGEST_ARRAY) {
      throw error(
          declared.name, "this field ends past 2 GiB, the limit of a record (see maxRecordBytes).");
    }
    if (declared.length == 0 && declared.limit != null) {
      throw error(
          declared.limit, "limit applies to an array. Give the type a length, as in int32[10].");
    }
    return declared.length == 0 ? element : array(declared, element);
  }

  private Repeated array(Declaration declared, FieldType element) {
    Token length = declared.lengthFrom;
    if (element.holdsAny(Trait.TAKES_REST)) {
      throw error(declared.name, "an array's element cannot take the rest of the record.");
    }
    if (declared.limit != null && (length != null || element.varies())) {
      throw error(
          declared.limit,
          "limit is for slots of one size that are all stored. Write the count as the length, as in int32[n].");
    }
    if (length != null && element.leastWidth() == 0) {
      throw error(
          length, "each element of an array whose length varies must hold a field of fixed size.");
    }
    return new Repeated(
        element,
        declared.length,
        counter(length == null ? declared.limit : length),
        length != null);
  }

  /** The field that gives a size; null for none, and for {@code *}. */
  private @Nullable Reference counter(@Nullable Token name) {
    if (name == null || name.is("*")) {
      return null;
    }
    Reference counter = reference(name);
    if (!counter.field().type().isCount()) {
      throw error(name, name + " cannot count slots: it must be a whole number that fits a long.");
    }
    return counter;
  }

  private FieldType element(Declaration declared, @Nullable Endian order) {
    int width = declared.width;
    int scale = declared.scale == null ? 0 : declared.scale;
    String kind = declared.typeName().replaceAll("\\d", "");
    if (declared.widthFrom != null) {
      return new FieldType.Counted(kind.equals("text"), counter(declared.widthFrom));
    }
    return switch (kind) {
      case "struct" -> group(declared.members, order);
      case "text" -> new Characters(width);
      case "bytes" -> new Bytes(width);
      case "packed" -> new Packed(width, digits(2L * width - 1), scale, true);
      // Digits with no point are a whole number, so all of them may stand before the places.
      case "number", "zoned" ->
          new Display(
              width,
              digits((long) width + declared.places),
              declared.places,
              scale,
              kind.equals("zoned") ? Sign.OVERPUNCH_EITHER : Sign.MINUS_ONLY,
              "",
              false);
      case "float", "ibm" -> new BinaryFloat(width, kind.equals("ibm"), required(order, declared));
      default ->
          new BinaryInteger(
              width,
              kind.equals("int"),
              width == 1 ? Endian.BIG : required(order, declared),
              scale);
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

  private @Nullable Condition condition(Declaration declared) {
    Token subject = declared.subject;
    Token literal = declared.literal;
    if (subject == null || literal == null) {
      return null;
    }
    Reference reference = reference(subject);
    checkLiteral(reference.field().type(), subject, literal);
    return new Condition(reference, literal.text());
  }

  private static void checkLiteral(FieldType type, Token subject, Token literal) {
    String text = literal.text();
    if (type instanceof FieldType.Counted) {
      throw error(subject, "when compares a field of fixed size, and " + subject + " varies.");
    }
    if (type instanceof Characters) {
      if (text.codePointCount(0, text.length()) > type.width()) {
        throw error(
            literal, literal + " is longer than field " + subject + ", so it would never match.");
      }
    } else if (type instanceof Bytes) {
      if (text.length() != 2L * type.width() || !text.chars().allMatch(HexFormat::isHexDigit)) {
        throw error(
            literal,
            "field "
                + subject
                + " is compared with "
                + type.width()
                + " bytes in hex, not with "
                + literal
                + ".");
      }
    } else if (type instanceof Group || type instanceof Repeated || type instanceof BinaryFloat) {
      throw error(
          subject,
          "when compares text, bytes or an exact number, and " + subject + " is none of these.");
    } else if (!text.matches("[+-]?\\d{1,38}(\\.\\d{1,38})?")) {
      throw error(literal, "field " + subject + " is a number, and " + literal + " is not.");
    }
  }

  private Reference reference(Token name) {
    for (int depth = scopes.size() - 1; depth >= 0; depth--) {
      Field field = scopes.get(depth).get(name.text().toLowerCase(Locale.ROOT));
      if (field != null) {
        int chain = 1;
        for (Condition when = field.when(); when != null; when = when.subject().field().when()) {
          if (++chain > Layout.DEEPEST_NESTING) {
            throw error(
                name,
                "conditions are nested over "
                    + Layout.DEEPEST_NESTING
                    + " deep, which is the limit.");
          }
        }
        return new Reference(depth, field);
      }
    }
    throw error(name, name + " is not an earlier field of this struct or of one around it.");
  }
}
