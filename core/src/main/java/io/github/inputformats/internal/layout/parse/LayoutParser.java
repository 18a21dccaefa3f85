package io.github.inputformats.internal.layout.parse;

import static io.github.inputformats.internal.layout.parse.ClauseParser.isWord;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.field.Repeated;
import io.github.inputformats.internal.message.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the layout language. */
public final class LayoutParser {
  private static final List<String> SIZED_TYPES =
      List.of("text", "bytes", "number", "zoned", "packed", "bcd", "real", "cstring");

  private static final int MOST_DIMENSIONS = 32;
  static final List<String> TYPES =
      Stream.of(
              IntStream.of(4, 8, 2, 1, 3, 5, 6, 7, 9, 10, 11, 12, 13, 14, 15, 16)
                  .boxed()
                  .flatMap(
                      bytes -> Stream.of("int" + bytes * Byte.SIZE, "uint" + bytes * Byte.SIZE)),
              Stream.of(
                  "float32",
                  "float64",
                  "float16",
                  "bfloat16",
                  "bool",
                  "ibm32",
                  "ibm64",
                  "struct",
                  "picture"),
              SIZED_TYPES.stream())
          .flatMap(Function.identity())
          .toList();

  /**
   * Type names from SQL and C, with ours for each. A suggestion by spelling alone would name the
   * wrong type for these.
   */
  private static final Map<String, String> FAMILIAR_NAMES =
      Map.ofEntries(
          Map.entry("int", "int32"),
          Map.entry("integer", "int32"),
          Map.entry("long", "int64"),
          Map.entry("bigint", "int64"),
          Map.entry("short", "int16"),
          Map.entry("byte", "int8"),
          Map.entry("double", "float64"),
          Map.entry("boolean", "bool"),
          Map.entry("string", "text"),
          Map.entry("char", "text"),
          Map.entry("varchar", "text"),
          Map.entry("binary", "bytes"),
          Map.entry("decimal", "number"));

  private final Tokens tokens;
  private final ClauseParser clauses;
  private int fields;

  private LayoutParser(String text) {
    tokens = LayoutLexer.tokens(LayoutLexer.SOURCE, text);
    clauses = new ClauseParser(tokens, false);
  }

  public static Layout parse(String text, LayoutDefaults defaults) {
    return LayoutCompiler.compile(declarations(text), defaults, Role.RECORD);
  }

  /** What a layout describes. Only a record's layout must have a field that is not skipped. */
  public enum Role {
    RECORD,
    /** The bytes before a record. No field of it may depend on another. */
    PREFIX,
    HEADER,
    FOOTER
  }

  /** Parses the layout of the option that is named after this role. Errors name that option. */
  public static Layout parse(Role role, String text, LayoutDefaults defaults) {
    try {
      return LayoutCompiler.compile(declarations(text), defaults, role);
    } catch (InputException e) {
      throw new InputException(
          "Option " + role.name().toLowerCase(Locale.ROOT) + ": " + e.getMessage(), e);
    }
  }

  /**
   * A prefix in which the fields with {@code skip} keep their names, for an expression that names
   * them.
   */
  public static Layout parseWithSkipped(String prefix, LayoutDefaults defaults) {
    List<Declaration> declarations = declarations(prefix);
    declarations.forEach(field -> field.hidden = false);
    return LayoutCompiler.compile(declarations, defaults, Role.PREFIX);
  }

  private static List<Declaration> declarations(String text) {
    LayoutParser parser = new LayoutParser(text);
    List<Declaration> declarations = parser.fields(0);
    if (!parser.tokens.peek().isEnd()) {
      throw parser.tokens.unexpected("',' or the end");
    }
    return declarations;
  }

  /** A name as the layout language needs it written. */
  public static String quote(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  private List<Declaration> fields(int depth) {
    if (depth > Layout.DEEPEST_NESTING) {
      throw error(
          tokens.peek(),
          "structs are nested over " + Layout.DEEPEST_NESTING + " deep, which is the limit.");
    }
    List<Declaration> declarations = new ArrayList<>();
    do {
      declarations.add(field(depth));
    } while (tokens.accept(",") && !tokens.peek().isEnd() && !tokens.peek().is(">"));
    return declarations;
  }

  /** Takes a field's name or a {@code *}, if one stands where a size should. */
  private @Nullable Token varyingSize() {
    Token next = tokens.peek();
    if (!next.is("*") && !next.quoted() && (!isWord(next) || next.isNumber())) {
      return null;
    }
    LayoutHints.refuseDottedSize(tokens, tokens.take());
    return next;
  }

  private Declaration field(int depth) {
    if (++fields > Layout.MOST_FIELDS) {
      throw error(
          tokens.peek(),
          "there are over " + Layout.MOST_FIELDS + " fields, which is the limit. Use an array.");
    }
    Declaration field = new Declaration(clauses.name(), typeName());
    if (field.type.is("struct")) {
      tokens.expect("<");
      field.members.addAll(fields(depth + 1));
      tokens.expect(">");
    } else if (field.type.is("picture")) {
      tokens.expect("(");
      field.picture = clauses.literal();
      tokens.expect(")");
    } else if (SIZED_TYPES.contains(field.typeName())) {
      width(field);
    } else if (!field.type.is("bool")) {
      field.width = Integer.parseInt(field.typeName().replaceAll("\\D", "")) / Byte.SIZE;
    }
    dimensions(field);
    Token afterType = tokens.peek();
    clauses.clauses(field);
    if (SIZED_TYPES.contains(field.typeName()) && field.width == 0 && field.widthFrom == null) {
      field.width = widthFromColumns(field, afterType);
    }
    return field;
  }

  private void dimensions(Declaration field) {
    while (tokens.accept("[")) {
      if (field.dimensions.size() == MOST_DIMENSIONS) {
        throw error(
            tokens.peek(),
            "arrays are nested over " + MOST_DIMENSIONS + " deep, which is the limit.");
      }
      Token from = varyingSize();
      field.dimensions.add(
          new Declaration.Dimension(
              from == null
                  ? tokens.number("an array length", 1, Words.LARGEST_ARRAY)
                  : Repeated.ANY_LENGTH,
              from));
      tokens.expect("]");
    }
  }

  private static int widthFromColumns(Declaration field, Token afterType) {
    if (field.columns == null) {
      throw error(
          afterType,
          "expected a width, as in %s(8), or cols, but found %s."
              .formatted(field.typeName(), afterType));
    }
    int width = field.columns.size();
    for (Declaration.Dimension dimension : field.dimensions) {
      width /= dimension.length();
    }
    return Math.max(1, width);
  }

  private void width(Declaration field) {
    if (!tokens.accept("(")) {
      return;
    }
    field.widthFrom = field.type.is("text") || field.type.is("bytes") ? varyingSize() : null;
    field.width = field.widthFrom == null ? tokens.number("a width", 1, Words.LARGEST_ARRAY) : 0;
    if ((field.type.is("number") || field.type.is("zoned")) && tokens.accept(",")) {
      field.places =
          tokens.number("a number of places", 0, Math.min(ColumnType.MOST_DIGITS, field.width - 1));
    }
    tokens.expect(")");
  }

  private Token typeName() {
    if (!isWord(tokens.peek())) {
      throw tokens.unexpected(
          "a type, such as int32 or text(8), after the field's name (which needs `back quotes` if it has other than letters, digits and _)");
    }
    Token token = tokens.take();
    String word = token.text().toLowerCase(Locale.ROOT);
    if (!TYPES.contains(word)) {
      String hint = hint(FAMILIAR_NAMES.getOrDefault(word, word));
      throw error(
          token,
          token
              + " is not a type."
              + (hint.isEmpty()
                  ? " The types are intN, uintN, floatN, bfloat16, ibmN, bool, struct, "
                      + String.join(", ", SIZED_TYPES)
                      + "."
                  : hint));
    }
    return token;
  }

  /**
   * Suggests a type for an unknown name. Only types with the same digits are offered, and none that
   * is just the name's ending, since such a name is another type and not a typo.
   */
  private static String hint(String word) {
    Matcher integer = Pattern.compile("(u?int)(\\d\\d?)").matcher(word);
    int bits = integer.matches() ? Integer.parseInt(integer.group(2)) : 0;
    if (bits % Byte.SIZE != 0 && bits < Long.SIZE) {
      return " For a width of %s bits, name the bytes that hold them, as in %s%s bits 0-%s."
          .formatted(bits, integer.group(1), (bits / Byte.SIZE + 1) * Byte.SIZE, bits - 1);
    }
    String digits = word.replaceAll("\\D", "");
    return Messages.didYouMean(
        word,
        TYPES.stream()
            .filter(type -> digits.isEmpty() || type.replaceAll("\\D", "").equals(digits))
            .filter(type -> word.equals(type) || !word.endsWith(type))
            .filter(type -> word.startsWith("b") || !type.startsWith("bfloat"))
            .toList());
  }

  static InputException error(Token token, String problem) {
    return token.error(LayoutLexer.SOURCE, problem);
  }
}
