package io.github.inputformats.internal.layout.parse;

import io.github.inputformats.internal.column.charset.Encoding;
import io.github.inputformats.internal.layout.Endian;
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
  int length;

  /** What stands for a width or a length that varies: a field's name, or {@code *}. */
  @Nullable Token widthFrom;

  @Nullable Token lengthFrom;
  @Nullable Integer offset;
  @Nullable Integer scale;
  @Nullable Endian order;
  @Nullable Token limit;
  @Nullable Token startsWith;
  @Nullable Token picture;
  @Nullable Encoding encoding;
  final List<Test> tests = new ArrayList<>();
  boolean carried;
  boolean hidden;
  boolean right;
  boolean blankIsZero;

  /** One test of a {@code when}, whose subject may be a dotted name. */
  record Test(List<Token> subject, List<Token> literals, boolean negated) {}

  Declaration(Token name, Token type) {
    this.name = name;
    this.type = type;
  }

  String typeName() {
    return type.text().toLowerCase(Locale.ROOT);
  }

  /** Whether it depends on no other field, and has one size. */
  boolean isPlain() {
    return tests.isEmpty() && limit == null && !varies();
  }

  boolean varies() {
    return widthFrom != null
        || lengthFrom != null
        || members.stream().anyMatch(Declaration::varies);
  }

  boolean isSkipped() {
    return hidden || name.is("_");
  }
}
