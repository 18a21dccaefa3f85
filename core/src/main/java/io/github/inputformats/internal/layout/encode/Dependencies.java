package io.github.inputformats.internal.layout.encode;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.decode.locate.FieldLocator;
import io.github.inputformats.internal.layout.encode.value.Value;
import io.github.inputformats.internal.layout.encode.value.Values;
import io.github.inputformats.internal.layout.field.Counted;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Reference;
import io.github.inputformats.internal.layout.field.Repeated;
import java.util.Set;

/**
 * Checks a written record's conditions and counts against its row. Where they agree and no two
 * values share bytes, the record need not be decoded again.
 */
final class Dependencies {
  private final Binding root;
  private final Draft draft;
  private final FieldLocator locator;

  /** The carried fields that the record does not hold. */
  private final Set<String> inherited;

  private boolean agree;

  Dependencies(RecordSchema schema, Binding root, Draft draft, Set<String> inherited) {
    this.inherited = inherited;
    this.root = root;
    this.draft = draft;
    locator = new FieldLocator(schema.reading());
  }

  /**
   * Whether just the fields whose {@code when} holds have values, and each array is as long as its
   * count says.
   */
  boolean agreeWith(Values row, int size) {
    agree = true;
    locator.lay(draft.bytes, size);
    locator.forgetBadSubjects();
    long end = checkMembers(root, row, 0, 0);
    return agree && !locator.sawBadSubject() && (!root.varies() || end <= size);
  }

  /** Returns the struct's end, or that of what could be checked of it. */
  private long checkMembers(Binding struct, Values members, long at, int depth) {
    long[] anchors = locator.enter(depth, ((Group) struct.type()).anchors(), at);
    long furthest = at;
    for (Binding.Part part : struct.parts()) {
      Field field = part.field();
      Binding member = part.member();
      long start = field.start(anchors);
      long end =
          member == null || (member.independent() && !member.conditional())
              ? locator.end(field, start, depth + 1)
              : checkMember(field, member, member.from(members), start, depth + 1);
      if (end == FieldLocator.UNKNOWN) {
        agree = false;
        break;
      }
      field.endsAt(end, anchors);
      furthest = Math.max(furthest, end);
    }
    return furthest;
  }

  private long checkMember(Field field, Binding member, Value value, long at, int depth) {
    boolean holds = locator.holds(field);
    if (holds && member.index() == Binding.NO_COLUMN) {
      throw new InputException(
          "Cannot write a row in which the when of field "
              + member.name()
              + " holds, since there is no such column. Add it, or leave such rows out.");
    }
    agree &= holds != (value.isNull() || (field.carried() && inherited.contains(member.name())));
    return holds && !value.isNull()
        ? check(member, value, at, depth)
        : locator.end(field, at, depth);
  }

  private long check(Binding field, Value value, long at, int depth) {
    if (field.independent()) {
      return at + field.width();
    }
    if (value.isNull()) {
      agree = false;
      return locator.end(field.type(), at, depth);
    }
    if (field.type() instanceof Repeated array) {
      return checkElements(field, array, value.parts(), at, depth);
    }
    if (field.type() instanceof Counted text) {
      // The text was written at the width that its counter's bytes gave, but a null counter may
      // have read as 0 then. So only a count above 0 is trusted.
      agree &= text.length() != null && locator.count(text.length(), Integer.MAX_VALUE) > 0;
      return locator.end(text, at, depth);
    }
    long end = checkMembers(field, value.parts(), at, depth);
    return field.varies() ? end : at + field.width();
  }

  private long checkElements(Binding field, Repeated array, Values elements, long at, int depth) {
    Reference counter = array.limit();
    agree &= counter == null || locator.count(counter, array.length()) == elements.size();
    Binding element = field.children().get(0);
    long end = at;
    if (element.independent()) {
      end += (long) elements.size() * element.width();
    } else {
      for (int i = 0; i < elements.size() && end != FieldLocator.UNKNOWN; i++) {
        end = check(element, element.at(elements, i), end, depth);
      }
    }
    return field.varies() ? end : at + field.width();
  }
}
