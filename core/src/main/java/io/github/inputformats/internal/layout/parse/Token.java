package io.github.inputformats.internal.layout.parse;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.message.Messages;

/**
 * A word or symbol of a layout or copybook, and where it stands, counted from 1.
 *
 * @param member the file that a COPY took it from; otherwise empty
 */
public record Token(String text, boolean quoted, int line, int column, String member) {
  public Token(String text, boolean quoted, int line, int column) {
    this(text, quoted, line, column, "");
  }

  public Token in(String file) {
    return new Token(text, quoted, line, column, file);
  }

  public boolean is(String word) {
    return !quoted && text.equalsIgnoreCase(word);
  }

  public boolean isEnd() {
    return is("");
  }

  public boolean isNumber() {
    return !quoted && !text.isEmpty() && text.chars().allMatch(c -> c >= '0' && c <= '9');
  }

  /** An error at this token of a "Layout" or a "Copybook". */
  public InputException error(String source, String problem) {
    return new InputException(
        source
            + " error at line "
            + line
            + ", column "
            + column
            + (member.isEmpty() ? "" : " of " + member)
            + ": "
            + problem);
  }

  @Override
  public String toString() {
    return isEnd() ? "the end" : Messages.quote(text);
  }
}
