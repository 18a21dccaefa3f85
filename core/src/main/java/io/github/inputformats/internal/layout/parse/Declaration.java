package io.github.inputformats.internal.layout.parse;

import io.github.inputformats.internal.column.charset.Encoding;
import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.column.match.Operator;
import io.github.inputformats.internal.layout.field.Endian;
import io.github.inputformats.internal.layout.field.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A field as it is written, before its offset, byte order and references are worked out. */
final class Declaration {
  final Token name;
  final Token type;
  final List<Declaration> members = new ArrayList<>();
  int width;
  int places;
  final List<Dimension> dimensions = new ArrayList<>();

  /** What stands for a width that varies: a field's name, or {@code *}. */
  @Nullable Token widthFrom;

  @Nullable Positions columns;
  @Nullable Positions bits;
  @Nullable Time time;
  final List<WrittenValue> nulls = new ArrayList<>();
  final List<WrittenValue> expected = new ArrayList<>();
  @Nullable Integer offset;
  @Nullable Integer scale;
  @Nullable Integer implied;
  @Nullable Endian order;
  @Nullable Token limit;
  @Nullable Token startsWith;
  @Nullable Token picture;
  @Nullable Encoding encoding;
  @Nullable Condition<WrittenTest> when;
  boolean carry;
  String parent = "";
  Field.End end = Field.End.NEITHER;

  /** The word {@code text} or {@code bytes} of an {@code as} clause. */
  @Nullable Token storedAs;

  boolean asDouble;
  boolean hidden;
  boolean onlyWhen;
  boolean notNull;
  boolean right;
  boolean blankIsZero;

  /**
   * One test in a {@code when}, before its names are looked up.
   *
   * @param subject a dotted name; with no literals, a copybook's level-88 name
   */
  record WrittenTest(
      List<Token> subject, Operator operator, List<WrittenValue> literals, boolean negated) {
    WrittenTest negate() {
      return new WrittenTest(subject, operator, literals, !negated);
    }
  }

  /** An array's length, or what stands for one that varies. The outermost array comes first. */
  record Dimension(int length, @Nullable Token from) {}

  /** A range that includes both its ends. */
  record Positions(int first, int last) {
    int size() {
      return last - first + 1;
    }
  }

  /** An {@code as} clause, whose form is a quoted pattern or a unit. */
  record Time(boolean isDate, Token form, @Nullable Integer firstYear) {}

  /** A literal, before the type of its field says what it means. */
  record WrittenValue(Token token, Spelling spelling) {}

  enum Spelling {
    PLAIN,
    /** The field's stored bytes, as in {@code x'0800'}. */
    STORED_BYTES,
    /** A number in hex, as in {@code 0x0800}. The token holds it in decimal. */
    HEX_NUMBER
  }

  Declaration(Token name, Token type) {
    this.name = name;
    this.type = type;
  }

  String typeName() {
    return type.text().toLowerCase(Locale.ROOT);
  }

  /** Whether the field depends on no other field, and has a fixed size. */
  boolean isPlain() {
    return when == null && limit == null && !varies();
  }

  boolean varies() {
    return widthFrom != null
        || onlyWhen
        || dimensions.stream().anyMatch(dimension -> dimension.from() != null)
        || members.stream().anyMatch(Declaration::varies);
  }

  /**
   * Null unless the field has a clause of a tree. {@code rank} is its place among those declared.
   */
  Field.@Nullable Role role(int rank) {
    return carry || !parent.isEmpty() || end != Field.End.NEITHER
        ? new Field.Role(carry, parent, end, rank)
        : null;
  }

  boolean isSkipped() {
    return hidden || name.is("_");
  }

  boolean expects() {
    return !expected.isEmpty() || members.stream().anyMatch(Declaration::expects);
  }
}
