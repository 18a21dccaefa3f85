package io.github.inputformats.model;

import static io.github.inputformats.model.Node.BAD;
import static io.github.inputformats.model.Node.BLANK;
import static io.github.inputformats.model.Node.NULL_BY_CLAUSE;

import io.github.inputformats.model.Meaning.Verdict;
import io.github.inputformats.model.Node.Leaf;
import io.github.inputformats.model.Node.Sized;
import io.github.inputformats.model.Node.Storage;
import io.github.inputformats.model.Node.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A plain, slow reading of one record, as the manual describes it. To invent a record, it reads
 * random letters, and puts a sample in place just before it reads each value.
 */
final class Model {
  private static final int ROOM = 4000;

  private final Draw draw;
  private final byte[] bytes;
  private final boolean isLine;
  private final boolean invents;
  private int length;
  private Verdict verdict = Verdict.GOOD;

  /** The latest value of each single field. A name is used only once in a layout. */
  private final Map<String, String> values = new HashMap<>();

  private final Set<String> counts = new HashSet<>();

  /** For each text with a limit that is stored whole: its start, the end in use, and its end. */
  private final List<int[]> limitedTexts = new ArrayList<>();

  private boolean hasKnownType = true;
  private boolean hasUnusedSlots;
  private String type = "";
  private boolean hasNullCount;

  /** A value, where the room of its field ends, and where the last field that it holds does. */
  private record Found(Object value, int end, int heldEnd) {
    Found(Object value, int end) {
      this(value, end, end);
    }
  }

  /** What is asked of a field. */
  private record Duty(boolean isDecoded, boolean isNotNull) {}

  private Model(Draw draw, byte[] bytes, int length, boolean isLine, boolean invents) {
    this.draw = draw;
    this.bytes = bytes;
    this.length = length;
    this.isLine = isLine;
    this.invents = invents;
  }

  static byte[] invent(Draw draw) {
    StringBuilder letters = new StringBuilder();
    draw.random().ints(ROOM, 'd', 'w').forEach(letters::appendCodePoint);
    Model model = new Model(draw, letters.toString().getBytes(draw.charset()), ROOM, false, true);
    return Arrays.copyOf(model.bytes, model.record().heldEnd());
  }

  @SuppressWarnings("unchecked") // A struct's value is a map.
  static Meaning read(Draw draw, byte[] record, boolean isLine) {
    Model model = new Model(draw, draw.padded(record, ROOM, ' '), record.length, isLine, false);
    Found found = model.record();
    model.judgeExtra(found);
    model.judgeLimitedTexts(found.heldEnd());
    if (isLine && model.text(0, record.length).isEmpty()) {
      model.note(Verdict.UNKNOWN);
    }
    return new Meaning(
        model.verdict,
        (Map<String, Object>) found.value(),
        model.counts,
        model.hasKnownType,
        model.type,
        model.hasNullCount);
  }

  private Found record() {
    return members(draw.root(), 0, new Duty(true, draw.allNotNull()));
  }

  private void note(Verdict found) {
    verdict = found.compareTo(verdict) > 0 ? found : verdict;
  }

  private void judgeExtra(Found record) {
    if (text(record.heldEnd(), length).matches("[ 0\\x00]*")) {
      return;
    }
    int full = draw.fullLength();
    boolean isFull = isFull(full);
    boolean doubtsOccurs = draw.isCopybook() && draw.occurs().isEmpty() && hasUnusedSlots;
    if (isFull && (doubtsOccurs || (isLine && record.end() < full))) {
      // Whether that is bad depends on whether any column moves, which other tests cover.
      note(Verdict.UNKNOWN);
    } else if (!isFull && length != record.end()) {
      note(Verdict.BAD_SHAPE);
    }
  }

  /** Blanks past the layout's width are no part of a line. */
  private boolean isFull(int full) {
    return length == full || (isLine && full >= 0 && length > full && text(full, length).isEmpty());
  }

  private void judgeLimitedTexts(int typeEnd) {
    boolean doubtsTexts = false;
    for (int[] text : draw.varchar().isEmpty() ? limitedTexts : List.<int[]>of()) {
      if (text[0] <= length && text[2] < typeEnd && length < typeEnd) {
        boolean endsInside = length < text[2] && !(isLine && text(text[1], length).isEmpty());
        // Any other short record is bad if it would be whole with only the part in use stored.
        doubtsTexts |= !endsInside;
        note(endsInside ? Verdict.BAD_SHAPE : Verdict.GOOD);
      }
    }
    note(doubtsTexts && verdict != Verdict.BAD_SHAPE ? Verdict.UNKNOWN : Verdict.GOOD);
  }

  private String text(int from, int to) {
    return new String(bytes, from, Math.max(0, Math.min(to, length) - from), draw.charset()).trim();
  }

  /** Whether the record ends before a field of this least width. A line counts as padded. */
  private boolean isMissing(int at, int least) {
    return !isLine && at + Math.min(1, least) > length;
  }

  private Found members(Struct struct, int at, Duty duty) {
    Map<String, Object> row = new LinkedHashMap<>();
    int start = at;
    int end = at;
    int heldEnd = at;
    boolean tookOne = false;
    List<Member> members = struct.members();
    for (int i = 0; i < members.size(); i++) {
      Member member = members.get(i);
      start = member.redefines == null ? end : start;
      Found found = member(member, start, duty);
      tookOne = (tookOne && member.redefines != null) || found.heldEnd() >= 0;
      boolean isLastAlternative = i + 1 == members.size() || members.get(i + 1).redefines == null;
      hasKnownType &= tookOne || !isLastAlternative;
      end = Math.max(end, found.end());
      heldEnd = Math.max(heldEnd, found.heldEnd());
      if (!member.skip) {
        row.put(member.name, found.value());
      }
    }
    return new Found(row, end, heldEnd);
  }

  /** A field whose {@code when} does not hold has a held end of -1. */
  private Found member(Member member, int at, Duty outer) {
    values.remove(member.name);
    if (member.node instanceof Sized sized && sized.counter() != null) {
      counts.add(sized.counter());
    }
    if (member.when != null && !Boolean.TRUE.equals(member.when.truth().apply(values::get))) {
      return new Found(
          null, member.only || member.node.varies() ? at : at + member.node.fullWidth(), -1);
    }
    type = member.role == null ? type : member.name;
    boolean isDecoded = outer.isDecoded() && !member.skip;
    Found found =
        value(
            member.node,
            at,
            new Duty(isDecoded, isDecoded && (outer.isNotNull() || member.notNull)));
    if (found.value() instanceof String single) {
      values.put(member.name, single);
    }
    return found;
  }

  private Found value(Node node, int at, Duty duty) {
    if (node instanceof Leaf leaf) {
      return new Found(leaf(leaf, at, duty), at + leaf.width());
    }
    if (node instanceof Sized sized) {
      return sized.takesRest() ? rest(sized, at, duty) : sized(sized, at, duty);
    }
    Found struct = members((Struct) node, at, duty);
    return isMissing(at, 1) ? new Found(absent(duty), struct.end(), struct.heldEnd()) : struct;
  }

  /** Judges a null that no clause asks for, and returns it. */
  private Object absent(Duty duty) {
    note(duty.isNotNull() ? Verdict.BAD_SHAPE : Verdict.GOOD);
    return null;
  }

  private Object leaf(Leaf leaf, int at, Duty duty) {
    if (invents && !leaf.samples().isEmpty()) {
      putSample(leaf, at);
    }
    if (isMissing(at, 1)) {
      return absent(new Duty(duty.isDecoded(), duty.isNotNull() || leaf.expects()));
    }
    String value = stored(leaf, at);
    if (value == null || value.equals(BAD)) {
      note(value == null ? Verdict.UNKNOWN : verdictOfBad(leaf, duty));
      return null;
    }
    if (value.equals(BLANK)) {
      return absent(duty);
    }
    return value.equals(NULL_BY_CLAUSE) ? null : value;
  }

  private static Verdict verdictOfBad(Leaf leaf, Duty duty) {
    if (!duty.isDecoded()) {
      return Verdict.GOOD;
    }
    return duty.isNotNull() || leaf.expects() ? Verdict.BAD_SHAPE : Verdict.BAD_VALUE;
  }

  /** The value of a leaf that starts inside the record; null if the model does not know it. */
  private String stored(Leaf leaf, int at) {
    if (leaf.storage() == Storage.TEXT) {
      return leaf.ofText().apply(text(at, at + leaf.width()));
    }
    if (!isLine && at + leaf.width() > length) {
      return leaf.storage() == Storage.BINARY_TEXT ? null : BAD;
    }
    return leaf.samples()
        .get(
            leaf.isTextual()
                ? new String(bytes, at, leaf.width(), draw.charset())
                : HexFormat.of().formatHex(bytes, at, at + leaf.width()));
  }

  /** Most samples are good ones, so that most records are. */
  private void putSample(Leaf leaf, int at) {
    boolean mayBeAny = draw.random().nextInt(6) == 0;
    List<String> keys =
        leaf.samples().keySet().stream()
            .filter(key -> mayBeAny || !Set.of(BAD, BLANK, "-1").contains(leaf.samples().get(key)))
            .toList();
    String key = keys.get(draw.random().nextInt(keys.size()));
    byte[] sample = leaf.isTextual() ? key.getBytes(draw.charset()) : HexFormat.of().parseHex(key);
    System.arraycopy(sample, 0, bytes, at, sample.length);
  }

  private Found sized(Sized sized, int at, Duty duty) {
    String counted = sized.counter() == null ? "" + sized.most() : values.get(sized.counter());
    int fixedEnd = sized.varies() ? at : at + sized.fullWidth();
    if (counted == null) {
      hasNullCount = true;
      return new Found(absent(duty), fixedEnd);
    }
    int count = Integer.parseInt(counted);
    if (count < 0 || count > sized.most()) {
      note(verdictOfBadCount(sized, at, duty));
      return new Found(null, fixedEnd);
    }
    return ofCount(sized, at, count, duty);
  }

  private Found ofCount(Sized sized, int at, int count, Duty duty) {
    Found found =
        sized.element() == null ? counted(sized, at, count) : elements(sized, at, count, duty);
    int end = sized.varies() ? found.end() : at + sized.fullWidth();
    boolean isSlots = sized.element() != null && !sized.compact();
    if (isMissing(at, isSlots ? 1 : count)) {
      return new Found(absent(duty), end);
    }
    // Slots that are all stored may be cut as single values are.
    if (!isLine && !isSlots && found.end() > length) {
      note(verdictOfBadCount(sized, at, duty));
    }
    return new Found(found.value(), end);
  }

  /** A count that moves no field matters only where what it counts is decoded. */
  private Verdict verdictOfBadCount(Sized sized, int at, Duty duty) {
    if (sized.varies()) {
      // A record of fixed length is not measured for the sake of a skipped field at its end.
      return duty.isDecoded() ? Verdict.BAD_SHAPE : Verdict.UNKNOWN;
    }
    boolean isSeen = duty.isDecoded() && !isMissing(at, sized.element() == null ? 0 : 1);
    if (!isSeen && duty.isNotNull()) {
      return Verdict.BAD_SHAPE;
    }
    return isSeen ? Verdict.BAD_VALUE : Verdict.GOOD;
  }

  private Found counted(Sized sized, int at, int count) {
    if (!sized.compact()) {
      limitedTexts.add(new int[] {at, at + count, at + sized.most()});
    }
    int end = at + count;
    if (isLine && sized.most() == Sized.ANY) {
      end = Math.max(at, Math.min(end, length));
    }
    return new Found(
        sized.isText() ? text(at, end) : HexFormat.of().formatHex(bytes, at, end), end);
  }

  private Found elements(Sized array, int at, int count, Duty duty) {
    hasUnusedSlots |= array.compact() && count < array.most();
    List<Object> elements = new ArrayList<>();
    int end = at;
    for (int i = 0; i < count; i++) {
      if (isLine && array.most() == Sized.ANY && end >= length) {
        note(Verdict.BAD_SHAPE);
      }
      Found element = value(array.element(), end, duty);
      elements.add(element.value());
      end = element.end();
    }
    return new Found(elements, end);
  }

  private Found rest(Sized sized, int at, Duty duty) {
    int each = sized.element() == null ? 1 : sized.element().fullWidth();
    length = invents ? at + each * draw.random().nextInt(4) : length;
    if (isMissing(at, 0)) {
      return new Found(absent(duty), at);
    }
    int end = Math.max(at, length);
    if (sized.element() == null) {
      return counted(sized, at, end - at);
    }
    while (isLine && end > at && text(end - 1, end).isEmpty()) {
      end--;
    }
    return elements(sized, at, (end - at + each - 1) / each, duty);
  }
}
