package io.github.inputformats.internal.layout.parse;

import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.field.FieldPath;
import io.github.inputformats.internal.layout.field.Repeated;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/** The option {@code clauses} as it is written, with each field's name looked up. */
final class CopybookClauses {
  static final String SOURCE = "Option clauses:";

  /** By each field's whole dotted name. */
  private final Map<String, Declaration> declared = new HashMap<>();

  private final List<FieldPath> paths;
  private final Map<String, Integer> ranks = new HashMap<>();
  private final String recordName;
  private boolean isRecordNotNull;

  CopybookClauses(String text, Layout layout, String recordName) {
    this.recordName = recordName;
    paths = FieldPath.all(layout.root()).toList();
    Tokens tokens = LayoutLexer.tokens(SOURCE, text);
    do {
      parseField(new ClauseParser(tokens, true));
    } while (tokens.accept(",") && !tokens.peek().isEnd());
    if (!tokens.peek().isEnd()) {
      throw tokens.unexpected("',' or the end");
    }
  }

  private void parseField(ClauseParser parser) {
    Tokens tokens = parser.tokens();
    List<Token> name = parser.path();
    Token last = name.get(name.size() - 1);
    Declaration field = new Declaration(last, last);
    if (!ClauseParser.isWord(tokens.peek())) {
      throw tokens.unexpected("a clause, such as when or skip");
    }
    Set<String> words = parser.clauses(field);
    if (field.offset != null || field.startsWith != null) {
      throw tokens.error(
          last, "at and cols cannot be added, since the copybook says where fields lie.");
    }
    if (namesRecord(name)) {
      if (!words.equals(Set.of("not"))) {
        throw tokens.error(last, last + " is the whole record, which takes only not null.");
      }
      isRecordNotNull = true;
      return;
    }
    String path =
        find(name, paths, "field", each -> each.steps().size() == name.size() ? 1 : 0).name();
    ranks.put(path, ranks.size());
    if (declared.put(path, field) != null) {
      throw tokens.error(last, last + " is named twice. Give all its clauses together.");
    }
  }

  /** A field that has the record's name is meant first. */
  private boolean namesRecord(List<Token> name) {
    return name.size() == 1
        && name.get(0).text().equalsIgnoreCase(recordName)
        && paths.stream().noneMatch(path -> path.endsWith(recordName));
  }

  static FieldPath find(
      List<Token> name, Collection<FieldPath> among, String kind, ToIntFunction<FieldPath> rank) {
    return FieldNames.find(SOURCE, name, among, "the copybook has no " + kind, rank);
  }

  /** Where a field is named among the clauses. */
  int rankOf(FieldPath path) {
    return ranks.getOrDefault(path.name(), 0);
  }

  boolean isRecordNotNull() {
    return isRecordNotNull;
  }

  /** The dotted names of the fields that these clauses make vary in size. */
  Set<String> varying(boolean compactText) {
    return paths.stream()
        .filter(path -> declared.containsKey(path.name()))
        .filter(
            path ->
                of(path).onlyWhen
                    || (compactText
                        && of(path).limit != null
                        && !(path.field().type() instanceof Repeated)))
        .map(FieldPath::name)
        .collect(Collectors.toSet());
  }

  /** A field's clauses, with the byte order that it inherits. */
  Declaration of(FieldPath path) {
    Token nowhere = new Token(path.name(), true, 1, 1);
    Declaration clauses = declared.getOrDefault(path.name(), new Declaration(nowhere, nowhere));
    if (clauses.order == null && !path.parents().isEmpty()) {
      clauses.order = of(new FieldPath(path.parents())).order;
    }
    return clauses;
  }

  /** Only those of a field's clauses that say how its value is stored. */
  Declaration storageOf(FieldPath path) {
    Declaration all = of(path);
    Declaration storage = new Declaration(all.name, all.type);
    storage.order = all.order;
    storage.encoding = all.encoding;
    return storage;
  }
}
