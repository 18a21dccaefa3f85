package io.github.inputformats.internal.layout.copybook;

import io.github.inputformats.internal.layout.parse.Token;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One data description entry, as it is written, and the entries below it. */
final class Item {
  /** How an elementary item is stored. */
  enum Usage {
    DISPLAY,
    BINARY,
    /** COMP-X: big-endian, in the fewest bytes that hold the picture's digits. */
    FEWEST_BYTES,
    PACKED,
    SHORT_FLOAT,
    LONG_FLOAT
  }

  /** A SIGN clause. */
  record SignClause(boolean leading, boolean separate) {}

  final int level;

  /** Its name, or for an item with none its level number. */
  final Token token;

  final boolean filler;
  final List<Item> children = new ArrayList<>();
  @Nullable Token picture;
  @Nullable Usage usage;
  @Nullable SignClause sign;
  @Nullable Token redefines;

  /** The counter's name, then the groups that qualify it; empty if there is none. */
  final List<Token> dependingOn = new ArrayList<>();

  int occurs;
  boolean blankWhenZero;

  Item(int level, Token token, boolean filler) {
    this.level = level;
    this.token = token;
    this.filler = filler;
  }

  boolean isNamed(Token name) {
    return !filler && token.is(name.text());
  }
}
