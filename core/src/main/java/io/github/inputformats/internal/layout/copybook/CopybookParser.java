package io.github.inputformats.internal.layout.copybook;

import static io.github.inputformats.internal.layout.copybook.CopybookLexer.error;

import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.copybook.Item.Usage;
import io.github.inputformats.internal.layout.field.CobolValues;
import io.github.inputformats.internal.layout.parse.Picture.SignClause;
import io.github.inputformats.internal.layout.parse.Token;
import io.github.inputformats.internal.layout.parse.Tokens;
import io.github.inputformats.internal.message.Messages;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a copybook's entries into a tree. */
final class CopybookParser {
  private static final Map<String, Usage> USAGES =
      Map.ofEntries(
          Map.entry("DISPLAY", Usage.DISPLAY),
          Map.entry("BINARY", Usage.BINARY),
          Map.entry("COMP", Usage.BINARY),
          Map.entry("COMP-0", Usage.BINARY),
          Map.entry("COMP-1", Usage.SHORT_FLOAT),
          Map.entry("COMP-2", Usage.LONG_FLOAT),
          Map.entry("COMP-3", Usage.PACKED),
          Map.entry("COMP-3U", Usage.NEVER_SIGNED_PACKED),
          Map.entry("COMP-9", Usage.LITTLE_ENDIAN_BINARY),
          Map.entry("DISPLAY-1", Usage.DOUBLE_BYTE),
          Map.entry("COMP-4", Usage.BINARY),
          Map.entry("COMP-5", Usage.NATIVE_BINARY),
          Map.entry("COMP-6", Usage.UNSIGNED_PACKED),
          Map.entry("POINTER", Usage.POINTER),
          Map.entry("NATIONAL", Usage.NATIONAL),
          Map.entry("COMP-X", Usage.FEWEST_BYTES),
          Map.entry("PACKED-DECIMAL", Usage.PACKED));

  /**
   * These usages are never taken as a name. Directly after a level number, one of them is a clause
   * of an item that has no name.
   */
  private static final Pattern NEVER_A_NAME =
      Pattern.compile("COMP-([78]|N)|(BINARY|FLOAT)-(CHAR|SHORT|LONG|DOUBLE)");

  static final List<String> CLAUSES =
      Stream.concat(
              USAGES.keySet().stream().sorted(),
              Stream.of(
                  "PIC",
                  "PICTURE",
                  "USAGE",
                  "REDEFINES",
                  "OCCURS",
                  "DEPENDING",
                  "SIGN",
                  "LEADING",
                  "TRAILING",
                  "VALUE",
                  "VALUES",
                  "BLANK",
                  "JUST",
                  "JUSTIFIED",
                  "SYNC",
                  "SYNCHRONIZED",
                  "SYNCHRONISED",
                  "ASCENDING",
                  "DESCENDING",
                  "INDEXED",
                  "IS",
                  "GLOBAL",
                  "EXTERNAL"))
          .toList();
  private static final Pattern UNSUPPORTED =
      Pattern.compile(
          "COMP-(\\d+|[XN])|UTF-8|INDEX|(PROCEDURE-|FUNCTION-)?POINTER(-32)?|OBJECT|GROUP-USAGE|DYNAMIC|UNBOUNDED|TYPEDEF|TYPE|LIKE|SAME|BIT|(BINARY|FLOAT)-(CHAR|SHORT|LONG|DOUBLE)|REPLACE");
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\d_:#@$-]+");
  private static final int CONDITION_LEVEL = 88;
  private static final int RENAMES_LEVEL = 66;
  private static final int INDEPENDENT_LEVEL = 77;

  private final Tokens tokens;
  private final ValueClause values;

  private CopybookParser(Tokens tokens, boolean decimalComma) {
    values = new ValueClause(decimalComma);
    this.tokens = tokens;
  }

  /** An item of level 0 that holds the outermost entries. */
  static Item parse(Tokens tokens, boolean decimalComma) {
    return new CopybookParser(tokens, decimalComma).tree();
  }

  private Item tree() {
    Item root = new Item(0, tokens.peek(), true);
    Deque<Item> open = new ArrayDeque<>(List.of(root));
    int items = 0;
    do {
      if (tokens.accept("EXEC")) {
        skipSql();
        continue;
      }
      refuseUnsupported(tokens.peek());
      Token levelToken = tokens.peek();
      int level = tokens.number("a level number", 1, CONDITION_LEVEL);
      if (level == CONDITION_LEVEL || level == RENAMES_LEVEL) {
        List<Token> entry = restOfEntry();
        if (level == CONDITION_LEVEL) {
          addConditionName(open.element(), entry);
        }
        continue;
      }
      if (level > 49 && level != INDEPENDENT_LEVEL) {
        throw error(levelToken, "a level is 01 to 49, 66, 77 or 88.");
      }
      if (++items > Layout.MOST_FIELDS) {
        throw error(
            levelToken, "there are over " + Layout.MOST_FIELDS + " fields, which is the limit.");
      }
      Item item = entry(level == INDEPENDENT_LEVEL ? 1 : level, levelToken);
      while (open.element().level >= item.level) {
        open.pop();
      }
      if (open.element().picture != null) {
        throw error(
            levelToken,
            "this entry lies under "
                + open.element().token
                + ", which has a picture and so cannot be a group.");
      }
      open.element().adopt(item);
      open.push(item);
    } while (!tokens.peek().isEnd());
    return root;
  }

  /** DB2's DCLGEN starts a copybook with its table's declaration, which takes no room. */
  private void skipSql() {
    tokens.expect("SQL");
    tokens.expect("DECLARE");
    while (!tokens.accept("END-EXEC")) {
      if (tokens.take().isEnd()) {
        throw tokens.unexpected("END-EXEC");
      }
    }
    tokens.accept(".");
  }

  private void addConditionName(Item item, List<Token> entry) {
    Tokens own =
        new Tokens(
            CopybookLexer.SOURCE,
            Stream.concat(
                    entry.stream(), Stream.of(".", "").map(end -> new Token(end, false, 1, 1)))
                .toList());
    item.conditionNames.add(
        new CobolValues.ConditionName(
            own.take().text().replace('-', '_'), entry.isEmpty() ? List.of() : values.ranges(own)));
  }

  /** The words of an entry that takes no room. A picture in it means that a period is missing. */
  private List<Token> restOfEntry() {
    List<Token> words = new ArrayList<>();
    while (!tokens.accept(".") && !tokens.peek().isEnd()) {
      if (Set.of("PIC", "PICTURE", "OCCURS", "REDEFINES", "COMP-1", "COMP-2")
          .contains(word(tokens.peek()))) {
        throw tokens.unexpected("a period to end the entry before this one");
      }
      words.add(tokens.take());
    }
    return words;
  }

  private Item entry(int level, Token levelToken) {
    boolean named = isName(tokens.peek()) && !NEVER_A_NAME.matcher(word(tokens.peek())).matches();
    Token name = named ? tokens.take() : levelToken;
    Item item = new Item(level, name, name.equals(levelToken) || name.is("FILLER"));
    while (!tokens.accept(".") && !tokens.peek().isEnd()) {
      clause(item);
    }
    return item;
  }

  private void clause(Item item) {
    Token token = tokens.take();
    String word = word(token);
    switch (word) {
      case "PIC", "PICTURE" -> {
        tokens.accept("IS");
        if (item.picture != null) {
          throw error(token, "a second picture. Is a period missing?");
        }
        item.picture = tokens.take();
      }
      case "REDEFINES" -> item.redefines = name();
      case "OCCURS" -> occurs(item);
      case "DEPENDING" -> {
        tokens.accept("ON");
        do {
          item.dependingOn.add(name());
        } while (tokens.accept("OF", "IN"));
      }
      case "LEADING", "TRAILING" -> {
        item.sign = new SignClause(word.equals("LEADING"), tokens.accept("SEPARATE"));
        tokens.accept("CHARACTER");
      }
      case "VALUE", "VALUES" -> {
        tokens.accept("IS", "ARE");
        item.value = values.parse(tokens);
      }
      case "BLANK" -> {
        tokens.accept("WHEN");
        item.blankWhenZero = tokens.accept("ZERO", "ZEROS", "ZEROES");
      }
      case "JUST", "JUSTIFIED" -> {
        tokens.accept("RIGHT");
        item.justified = true;
      }
      case "SYNC", "SYNCHRONIZED", "SYNCHRONISED" -> {
        tokens.accept("LEFT", "RIGHT");
        item.synchronize = true;
      }
      case "ASCENDING", "DESCENDING", "INDEXED" -> {
        tokens.accept("KEY", "BY");
        tokens.accept("IS");
        while (isName(tokens.peek())) {
          refuseUnsupported(tokens.take());
        }
      }
      case "USAGE", "SIGN", "IS", "GLOBAL", "EXTERNAL", "VOLATILE" -> {}
      default -> item.usage = usage(token);
    }
  }

  private void occurs(Item item) {
    Token first = tokens.peek();
    item.occurs = tokens.number("a number of occurrences", 0, Words.LARGEST_ARRAY);
    if (tokens.accept("TO")) {
      refuseUnsupported(tokens.peek());
      item.occurs = tokens.number("the most occurrences", item.occurs, Words.LARGEST_ARRAY);
    }
    if (item.occurs == 0) {
      throw error(first, "OCCURS must allow at least 1.");
    }
    tokens.accept("TIMES");
  }

  private static Usage usage(Token token) {
    Usage usage = USAGES.get(word(token));
    if (usage == null) {
      refuseUnsupported(token);
      throw error(
          token,
          token
              + " is not a clause."
              + (token.isNumber()
                  ? " Is a period missing before it?"
                  : Messages.didYouMean(token.text(), CLAUSES)));
    }
    return usage;
  }

  private static void refuseUnsupported(Token token) {
    if (!USAGES.containsKey(word(token)) && UNSUPPORTED.matcher(word(token)).matches()) {
      throw error(
          token,
          token.text().toUpperCase(Locale.ROOT)
              + " is not supported, and it can move the fields after it. Describe those bytes with a picture or FILLER instead.");
    }
  }

  private Token name() {
    if (!isName(tokens.peek())) {
      throw tokens.unexpected("a data name");
    }
    return tokens.take();
  }

  private static boolean isName(Token token) {
    return !token.isNumber()
        && NAME.matcher(token.text()).matches()
        && !CLAUSES.contains(word(token));
  }

  private static String word(Token token) {
    return token.text().toUpperCase(Locale.ROOT).replace("COMPUTATIONAL", "COMP");
  }
}
