package io.github.inputformats.internal.layout.parse;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.message.Messages;

/** A word or symbol of a layout or copybook, and where it stands, counted from 1. */
public record Token(String text, boolean quoted, int line, int column) {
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
        source + " error at line " + line + ", column " + column + ": " + problem);
  }

  @Override
  public String toString() {
    return isEnd() ? "the end" : Messages.quote(text);
  }
}
