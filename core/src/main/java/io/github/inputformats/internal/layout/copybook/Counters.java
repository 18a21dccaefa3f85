package io.github.inputformats.internal.layout.copybook;

import static io.github.inputformats.internal.layout.copybook.CopybookLexer.error;

import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.Reference;
import io.github.inputformats.internal.layout.parse.Token;
import java.util.ArrayList;
import java.util.List;

/** The items that an OCCURS DEPENDING ON can name at the point that compiling has reached. */
final class Counters {
  /**
   * An item, the groups around it (innermost first), and its place in the open group that holds it.
   */
  private record Candidate(Item item, List<Item> groups, int anchor, int offset, Field field) {}

  /**
   * The anchor of an item that has no fixed offset in its group. Once that group is closed, such an
   * item cannot be located.
   */
  private static final int NO_ANCHOR = -1;

  private final List<Item> openGroups = new ArrayList<>();
  private final List<List<Candidate>> scopes = new ArrayList<>();
  private List<Candidate> justClosed = List.of();

  void enter(Item group) {
    openGroups.add(0, group);
    scopes.add(new ArrayList<>());
  }

  /** How many groups lie around the innermost open one. */
  int depth() {
    return scopes.size() - 1;
  }

  void leave() {
    openGroups.remove(0);
    justClosed = scopes.remove(scopes.size() - 1);
  }

  /**
   * Notes an item of the innermost open group. Items inside a table are left out, since they occur
   * many times and so cannot be a counter.
   */
  void place(Item item, int anchor, int offset, Field field) {
    List<Candidate> scope = scopes.get(scopes.size() - 1);
    if (item.children.isEmpty()) {
      scope.add(new Candidate(item, List.copyOf(openGroups), anchor, offset, field));
    } else if (item.occurs == 0) {
      justClosed.forEach(
          inner ->
              scope.add(
                  new Candidate(
                      inner.item(),
                      inner.groups(),
                      inner.anchor() == 0 ? anchor : NO_ANCHOR,
                      offset + inner.offset(),
                      inner.field())));
    }
  }

  Reference find(List<Token> qualifiedName) {
    Token name = qualifiedName.get(0);
    for (int depth = scopes.size() - 1; depth >= 0; depth--) {
      List<Candidate> found =
          scopes.get(depth).stream()
              .filter(
                  candidate ->
                      candidate.item().isNamed(name)
                          && qualifiedName.stream()
                              .skip(1)
                              .allMatch(
                                  qualifier ->
                                      candidate.groups().stream()
                                          .anyMatch(group -> group.isNamed(qualifier))))
              .toList();
      if (found.size() > 1) {
        throw error(
            name, "several items are named " + name + ". Say which, with OF and its group.");
      }
      if (found.size() == 1) {
        Candidate counter = found.get(0);
        if (!counter.field().type().isCount()) {
          throw error(
              name, name + " cannot count slots: it must be a whole number that fits a long.");
        }
        if (counter.anchor() == NO_ANCHOR) {
          throw error(
              name,
              name
                  + " follows an OCCURS DEPENDING ON in another group, and COBOL does not allow a count that moves. If every slot is always stored, set occurs=fixed.");
        }
        return new Reference(
            depth,
            new Field(
                counter.field().name(),
                counter.offset(),
                counter.field().type(),
                counter.anchor(),
                0));
      }
    }
    throw error(
        name, "DEPENDING ON names " + name + ", which is not an earlier item of this record.");
  }
}
