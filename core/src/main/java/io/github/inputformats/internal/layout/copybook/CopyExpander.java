package io.github.inputformats.internal.layout.copybook;

import static io.github.inputformats.internal.layout.copybook.CopybookLexer.error;

import io.github.inputformats.internal.layout.parse.Token;
import io.github.inputformats.internal.layout.parse.Tokens;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Replaces each COPY statement by the words of the file that it names. */
final class CopyExpander {
  private static final int DEEPEST = 16;

  /**
   * Without this limit, nested files that each copy the next one twice would grow exponentially.
   */
  private static final int MOST_COPIES = 1000;

  private static final int MOST_WORDS = 2_000_000;
  private static final List<String> EXTENSIONS =
      List.of("", ".cpy", ".CPY", ".cbl", ".CBL", ".cob", ".COB");

  /**
   * A name may hold no path separator and may not start with a dot, so that COPY reads only from
   * the copybook's own folder.
   */
  private static final Pattern PLAIN_NAME =
      Pattern.compile("[\\p{L}\\d_#@$-][\\p{L}\\d_#@$.-]{0,199}");

  private final CopyLibrary library;
  private final List<Token> words = new ArrayList<>();
  private final List<String> open = new ArrayList<>();
  private int copies;

  private CopyExpander(CopyLibrary library) {
    this.library = library;
  }

  static Tokens tokens(String copybook, CopyLibrary library) {
    CopyExpander expander = new CopyExpander(library);
    Tokens own = CopybookLexer.tokens(copybook, "");
    expander.add(own);
    expander.words.add(own.peek());
    return new Tokens(CopybookLexer.SOURCE, expander.words);
  }

  private void add(Tokens tokens) {
    while (!tokens.peek().isEnd()) {
      Token token = tokens.take();
      if (token.is("COPY")) {
        copy(token, tokens);
      } else {
        words.add(token);
      }
    }
  }

  private void copy(Token statement, Tokens tokens) {
    Token name = tokens.take();
    String member = name.text().replaceAll("^['\"]|['\"]$", "");
    if (!PLAIN_NAME.matcher(member).matches()) {
      throw error(
          name,
          "COPY reads only a file of the copybook's own folder, and "
              + name
              + " is not the name of one.");
    }
    tokens.accept("SUPPRESS");
    if (!tokens.accept(".") && !tokens.peek().isEnd()) {
      throw error(
          tokens.peek(),
          "COPY with "
              + tokens.peek()
              + " is not supported. It takes a name and a period, and no REPLACING, OF or IN.");
    }
    if (open.size() == DEEPEST || ++copies > MOST_COPIES || words.size() > MOST_WORDS) {
      throw error(
          statement,
          "COPY is nested over %s deep, used over %s times or gives over %s words, which are the limits."
              .formatted(DEEPEST, MOST_COPIES, MOST_WORDS));
    }
    Map.Entry<String, String> file = find(statement, member);
    if (open.contains(file.getKey())) {
      throw error(
          statement,
          "COPY %s makes a cycle: %s, %s."
              .formatted(member, String.join(", ", open), file.getKey()));
    }
    open.add(file.getKey());
    add(CopybookLexer.tokens(file.getValue(), file.getKey()));
    open.remove(open.size() - 1);
  }

  private Map.Entry<String, String> find(Token statement, String member) {
    for (String stem :
        new LinkedHashSet<>(
            List.of(member, member.toUpperCase(Locale.ROOT), member.toLowerCase(Locale.ROOT)))) {
      for (String extension : EXTENSIONS) {
        Optional<String> text = library.read(stem + extension);
        if (text.isPresent()) {
          return Map.entry(stem + extension, text.get());
        }
      }
    }
    throw error(
        statement,
        "COPY "
            + member
            + " finds no such file, nor one with .cpy, .cbl or .cob, in the folder of the option copybook. copybookText has no folder.");
  }
}
