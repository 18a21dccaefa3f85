package io.github.inputformats.internal.layout.copybook;

import static io.github.inputformats.internal.layout.copybook.CopybookLexer.error;

import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.Endian;
import io.github.inputformats.internal.layout.Field;
import io.github.inputformats.internal.layout.FieldType;
import io.github.inputformats.internal.layout.FieldType.BinaryFloat;
import io.github.inputformats.internal.layout.FieldType.Group;
import io.github.inputformats.internal.layout.FieldType.Repeated;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.Reference;
import io.github.inputformats.internal.layout.copybook.Item.SignClause;
import io.github.inputformats.internal.layout.copybook.Item.Usage;
import io.github.inputformats.internal.layout.parse.Token;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compiles a copybook into a layout. */
public final class Copybook {
  /** What COMP-1 and COMP-2 hold, which depends on the compiler. */
  public enum FloatFormat {
    IBM,
    IEEE
  }

  /**
   * What a copybook does not say.
   *
   * @param fixedOccurs whether every slot of an OCCURS DEPENDING ON is stored, even with fields
   *     after it
   */
  public record Dialect(Endian order, Optional<FloatFormat> floats, boolean fixedOccurs) {}

  /** An item, at an offset from a {@linkplain Field mark}. */
  private record Placed(Item item, int after, int offset, FieldType type) {}

  private final Dialect dialect;
  private final Counters counters = new Counters();

  private Copybook(Dialect dialect) {
    this.dialect = dialect;
  }

  public static Layout compile(String text, Dialect dialect) {
    Item root = CopybookParser.parse(text);
    List<Item> records = root.children;
    if (records.size() == 1
        && records.get(0).level == 1
        && !records.get(0).children.isEmpty()
        && records.get(0).occurs == 0) {
      root = records.get(0);
    }
    Group group = new Copybook(dialect).group(root, root.usage, root.sign);
    if (group.fields().isEmpty()) {
      throw error(root.token, "it has no field with a name.");
    }
    return new Layout(group, false);
  }

  private Group group(Item parent, @Nullable Usage usage, @Nullable SignClause sign) {
    counters.enter(parent);
    List<List<Placed>> areas = new ArrayList<>();
    int mark = 0;
    int next = 0;
    long beforeMark = 0;
    for (Item item : parent.children) {
      List<Placed> area = redefinedArea(item, areas);
      if (area.isEmpty()) {
        if (!areas.isEmpty() && varies(areas.get(areas.size() - 1))) {
          mark++;
          beforeMark += next;
          next = 0;
        }
        areas.add(area);
      }
      int offset = area.isEmpty() ? next : area.get(0).offset();
      FieldType type =
          type(item, item.usage == null ? usage : item.usage, item.sign == null ? sign : item.sign);
      refuseOversize(item, beforeMark + offset + type.width());
      next = Math.max(next, offset + type.width());
      area.add(new Placed(item, mark, offset, type));
      counters.place(item, mark, offset, type);
    }
    counters.leave();
    return Group.of(fields(areas));
  }

  private static boolean varies(List<Placed> area) {
    return area.stream().anyMatch(placed -> placed.type().varies());
  }

  /** The alternatives so far of the bytes that an item shares; empty if it has bytes of its own. */
  private static List<Placed> redefinedArea(Item item, List<List<Placed>> areas) {
    List<Placed> last = areas.isEmpty() ? List.of() : areas.get(areas.size() - 1);
    Token target = item.redefines;
    // The records of one file share its record area.
    if (item.level == 1 && !last.isEmpty()) {
      if (last.get(0).item().level != 1) {
        throw error(item.token, "a level 01 cannot follow entries that have none above them.");
      }
      return last;
    }
    if (target == null) {
      return new ArrayList<>();
    }
    if (last.stream().noneMatch(placed -> placed.item().token.is(target.text()))) {
      throw error(
          target,
          "REDEFINES must name the item just before it at the same level, and "
              + target
              + " is not that.");
    }
    return last;
  }

  private static List<Field> fields(List<List<Placed>> areas) {
    List<Field> fields = new ArrayList<>();
    Set<String> names = new HashSet<>();
    int fillers = 0;
    for (int i = 0; i < areas.size(); i++) {
      List<Placed> shown =
          areas.get(i).stream().filter(placed -> holdsNames(placed.item())).toList();
      int overlay = Field.NO_OVERLAY;
      if (areas.get(i).size() > 1) {
        overlay = shown.size() < areas.get(i).size() ? Field.OVERLAY_WITH_FILLER : i + 1;
      }
      int sets = varies(areas.get(i)) ? areas.get(i).get(0).after() + 1 : 0;
      for (Placed placed : areas.get(i)) {
        Item item = placed.item();
        String name = "";
        if (holdsNames(item)) {
          name = item.filler ? "FILLER_" + ++fillers : item.token.text().replace('-', '_');
        }
        if (!name.isEmpty() && !names.add(name.toLowerCase(Locale.ROOT))) {
          throw error(
              item.token,
              "this group already has a field named " + name + ". Rename one, or make it FILLER.");
        }
        fields.add(
            new Field(name, placed.offset(), placed.type(), null, overlay, placed.after(), sets));
      }
    }
    return fields;
  }

  private static boolean holdsNames(Item item) {
    return item.children.isEmpty()
        ? !item.filler
        : item.children.stream().anyMatch(Copybook::holdsNames) || !item.filler;
  }

  private FieldType type(Item item, @Nullable Usage usage, @Nullable SignClause sign) {
    Reference counter = item.dependingOn.isEmpty() ? null : counters.find(item.dependingOn);
    FieldType element =
        item.children.isEmpty()
            ? elementary(item, Objects.requireNonNullElse(usage, Usage.DISPLAY), sign)
            : group(item, usage, sign);
    if (element instanceof Group group && group.fields().isEmpty() && !group.varies()) {
      // A named group of FILLER alone has no members to show, but it has bytes.
      element = new FieldType.Characters(group.width());
    }
    if (item.occurs == 0) {
      if (counter != null) {
        throw error(item.token, "DEPENDING ON needs OCCURS.");
      }
      return element;
    }

    refuseOversize(item, (long) element.width() * item.occurs);
    return new Repeated(element, item.occurs, counter, counter != null && !dialect.fixedOccurs());
  }

  private FieldType elementary(Item item, Usage usage, @Nullable SignClause sign) {
    Token picture = item.picture;
    if (usage == Usage.SHORT_FLOAT || usage == Usage.LONG_FLOAT) {
      FloatFormat format =
          item.filler
              ? FloatFormat.IEEE
              : dialect
                  .floats()
                  .orElseThrow(
                      () ->
                          error(
                              item.token,
                              item.token
                                  + " is COMP-1 or COMP-2. Set floatFormat to ibm (the mainframe's hexadecimal floats) or ieee."));
      return new BinaryFloat(
          usage == Usage.SHORT_FLOAT ? Float.BYTES : Double.BYTES,
          format == FloatFormat.IBM,
          dialect.order());
    }
    if (picture == null) {
      throw error(item.token, item.token + " has neither a picture nor entries under it.");
    }
    // A group's SIGN clause reaches only the items whose picture has an S.
    boolean takesSign = item.sign != null || picture.text().regionMatches(true, 0, "S", 0, 1);
    return new Picture(picture)
        .type(usage, takesSign ? sign : null, item.blankWhenZero, dialect.order());
  }

  private static void refuseOversize(Item item, long end) {
    if (end > Words.LARGEST_ARRAY) {
      throw error(
          item.token, item.token + " ends past 2 GiB, the limit of a record (see maxRecordBytes).");
    }
  }
}
