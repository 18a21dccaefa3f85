package io.github.inputformats.internal.layout.dtype;

import io.github.inputformats.internal.layout.field.Bytes;
import io.github.inputformats.internal.layout.field.Characters;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldPlacer;
import io.github.inputformats.internal.layout.field.FieldPlacer.AnchoredOffset;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.option.Option;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/** Places the fields of one structured dtype as numpy does. They may overlap, in any order. */
final class StructPlacer {
  private final Descr.Struct struct;
  private final LongConsumer sizeCheck;
  private final List<Field> fields = new ArrayList<>();
  private int end;
  private int widestAlignment = 1;

  /** {@code sizeCheck} refuses a struct of too many bytes. */
  StructPlacer(Descr.Struct struct, LongConsumer sizeCheck) {
    this.struct = struct;
    this.sizeCheck = sizeCheck;
  }

  void add(Descr.Member member, FieldType type) {
    int alignment = struct.isAligned() ? alignment(type) : 1;
    long offset = member.offset().orElse(nextMultiple(alignment));
    Option.require(
        offset % alignment == 0,
        "it is aligned, but the offset of %s is no multiple of %s"
            .formatted(member.name(), alignment));
    sizeCheck.accept(offset + type.width());
    fields.add(new Field(member.name(), (int) offset, type, 0, 0));
    end = Math.max(end, (int) offset + type.width());
    widestAlignment = Math.max(widestAlignment, alignment);
  }

  private long nextMultiple(int alignment) {
    return (long) end + Math.floorMod(-end, alignment);
  }

  private static int alignment(FieldType type) {
    FieldType element = type.innermost();
    if (element instanceof Group group) {
      return group.stored().stream().mapToInt(field -> alignment(field.type())).max().orElse(1);
    }
    if (element instanceof Characters text) {
      // Only U has a charset of its own, and numpy aligns its characters as numbers.
      return text.encoding() == null ? 1 : Integer.BYTES;
    }
    return element instanceof Bytes ? 1 : element.width();
  }

  /** The struct. Its gaps are skipped fields, so that a write fills them with zeros. */
  Group group() {
    long size = struct.itemSize().orElse(nextMultiple(widestAlignment));
    Option.require(size >= end, "its itemsize is less than the " + end + " bytes of its fields");
    Option.require(
        size % widestAlignment == 0,
        "it is aligned, but its itemsize is no multiple of " + widestAlignment);
    sizeCheck.accept(size);
    Map<Integer, Integer> gapStarts = gapStartsByEnd();
    FieldPlacer placer = new FieldPlacer();
    for (Field field : fields) {
      pad(placer, gapStarts.getOrDefault(field.offset(), field.offset()), field.offset());
      gapStarts.remove(field.offset());
      placer.add(field, AnchoredOffset.of(field));
    }
    pad(placer, end, (int) size);
    return placer.group();
  }

  private Map<Integer, Integer> gapStartsByEnd() {
    Map<Integer, Integer> starts = new HashMap<>();
    int reached = 0;
    for (Field field : fields.stream().sorted(Comparator.comparingInt(Field::offset)).toList()) {
      if (field.offset() > reached) {
        starts.put(field.offset(), reached);
      }
      reached = Math.max(reached, field.end());
    }
    return starts;
  }

  private static void pad(FieldPlacer placer, int from, int to) {
    if (from < to) {
      placer.add(Field.of("", new Bytes(to - from)), new AnchoredOffset(0, from));
    }
  }
}
