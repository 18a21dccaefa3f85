package io.github.inputformats.internal.layout.copybook;

import static io.github.inputformats.internal.layout.copybook.CopybookLexer.error;
import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.match.Literal;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.field.Bytes;
import io.github.inputformats.internal.layout.field.Characters;
import io.github.inputformats.internal.layout.field.CobolValues;
import io.github.inputformats.internal.layout.field.Counted;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldPlacer;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Initial;
import io.github.inputformats.internal.layout.field.Reference;
import io.github.inputformats.internal.layout.field.Repeated;
import io.github.inputformats.internal.layout.parse.Token;
import io.github.inputformats.internal.layout.parse.Unplaced;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compiles a copybook into a layout. */
public final class Copybook {

  /** The level that Db2 gives the length and the text of a VARCHAR. */
  private static final int VARCHAR_LEVEL = 49;

  private final Dialect dialect;
  private final Set<String> varying;
  private final Counters counters = new Counters();

  private Copybook(Dialect dialect, Set<String> varying) {
    this.varying = varying;
    this.dialect = dialect;
  }

  /** A copybook that has been read, and whose items are yet to be placed. */
  public static Unplaced parse(String text, Dialect dialect, CopyLibrary library) {
    Item root = CopybookParser.parse(CopyExpander.tokens(text, library), dialect.decimalComma());
    List<Item> records = root.children;
    if (records.size() == 1
        && records.get(0).level == 1
        && !records.get(0).children.isEmpty()
        && records.get(0).occurs == 0) {
      root = records.get(0);
    }
    Item record = root;
    return new Unplaced(
        record.filler ? "" : record.token.text().replace('-', '_'),
        varying -> new Copybook(dialect, varying).layout(record));
  }

  private Layout layout(Item root) {
    Group group = group(root, 0, "");
    if (group.fields().isEmpty()) {
      throw error(root.token, "it has no field with a name.");
    }
    return new Layout(withValueOf(root, group), false);
  }

  /** A group's VALUE gives each item in it the bytes that lie at that item's place. */
  private static Group withValueOf(Item item, Group group) {
    return item.value == null ? group : inheriting(group, item.value);
  }

  private static Group inheriting(Group group, Initial value) {
    List<Literal> asText =
        value.parts().stream()
            .map(part -> part.text().equals("0") ? new Literal(Literal.Domain.TEXT, "0") : part)
            .toList();
    Initial bytes = new Initial(asText, value.repeats(), value.offset(), true);
    return Group.of(
        group.stored().stream()
            .map(
                field ->
                    field
                        .with(inheriting(field.type(), bytes.after(field.offset())))
                        .withInitial(bytes.after(field.offset())))
            .toList());
  }

  private static FieldType inheriting(FieldType type, Initial value) {
    if (type instanceof Repeated array) {
      return array.with(inheriting(array.element(), value));
    }
    return type instanceof Group group ? inheriting(group, value) : type;
  }

  /** A group that starts {@code base} bytes into a record whose tables are all full. */
  private Group group(Item parent, long base, String prefix) {
    counters.enter(parent);
    FieldPlacer placer = new FieldPlacer();
    ColumnNames names = new ColumnNames(parent.children, item -> isKeptFiller(item, parent));
    List<Item> alternatives = new ArrayList<>();
    for (Item item : parent.children) {
      boolean redefines = redefines(item, alternatives);
      if (!redefines) {
        alternatives.clear();
        placer.align(base, leadingAlignment(item));
      }
      alternatives.add(item);
      FieldPlacer.AnchoredOffset place =
          redefines
              ? FieldPlacer.AnchoredOffset.of(placer.fields().get(placer.fields().size() - 1))
              : placer.next();
      String name = names.of(item);
      FieldType declared = type(item, base + placer.furthest(place), prefix + name + ".");
      FieldType type = isKeptFiller(item, parent) ? asBytes(declared) : declared;
      refuseOversize(item, base + placer.furthest(place) + type.width());
      Field field =
          Field.of(
                  name,
                  isVarchar(parent, placer.fields(), type)
                      ? varchar(placer.fields().get(placer.fields().size() - 1), type)
                      : type)
              .with(new CobolValues(initial(item, declared), List.copyOf(item.conditionNames)))
              .with(Field.Mark.ONLY_WHEN, varying.contains(prefix + name));
      if (redefines) {
        placer.addAlternative(field);
      } else {
        placer.add(field);
      }
      counters.place(item, place.anchor(), place.offset(), field);
    }
    counters.leave();
    int alignment = parent.occurs > 1 ? largestAlignment(parent) : 1;
    if (dialect.compiler() == Dialect.Compiler.GNUCOBOL && alignment > 1) {
      return paddedBeforeLastItem(placer.group(), placer.padding(0, alignment), parent);
    }
    placer.align(0, alignment);
    return placer.group();
  }

  /**
   * Some FILLERs are skipped even under fillers=keep: one that redefines has no bytes of its own,
   * and a varying table, a field with condition names and the halves of a VARCHAR need their types.
   */
  private boolean isKeptFiller(Item item, Item parent) {
    return dialect.keepsFillers()
        && !ColumnNames.holdsNames(item)
        && item.redefines == null
        && item.dependingOn.isEmpty()
        && !startsWithLength(parent)
        && item.conditionNames.isEmpty();
  }

  private static FieldType asBytes(FieldType filler) {
    if (filler.varies()) {
      return filler;
    }
    Layout alone = new Layout(Group.of(List.of(Field.of("FILLER", filler))), false);
    return new Bytes(
        filler.width(), false, new Bytes.Filler(filler, alone.firstBinaryField().isEmpty()));
  }

  private static boolean startsWithLength(Item group) {
    return isPairOfLevel49(group)
        && requireNonNull(group.children.get(0).picture).text().matches("[Ss]?9.*");
  }

  private static boolean isPairOfLevel49(Item group) {
    return group.children.size() == 2
        && group.children.stream()
            .allMatch(
                item ->
                    item.level == VARCHAR_LEVEL && item.picture != null && item.redefines == null);
  }

  /** Whether the next item of a group is the text of a level-49 pair of a length and a text. */
  private static boolean isVarchar(Item group, List<Field> earlier, FieldType next) {
    return isPairOfLevel49(group)
        && !earlier.isEmpty()
        && earlier.get(earlier.size() - 1).type().isCount()
        && Counted.canLimit(next);
  }

  private FieldType varchar(Field length, FieldType text) {
    Field named =
        new Field(
            length.name().isEmpty() ? "FILLER" : length.name(),
            length.offset(),
            length.type(),
            0,
            0);
    return Counted.limited(
        text,
        new Reference(counters.depth(), named),
        Counted.cobolUnit(text),
        dialect.compactText());
  }

  /** An item's VALUE. PIC G is blank with none, also where it is read as bytes. */
  private static @Nullable Initial initial(Item item, FieldType type) {
    boolean isGraphicBytes = item.picture != null && type.innermost() instanceof Bytes;
    return item.value == null && isGraphicBytes ? Initial.SPACES : item.value;
  }

  /**
   * IBM pads each entry of a table at its end. GnuCOBOL moves the entry's last elementary item
   * there instead.
   */
  private static Group paddedBeforeLastItem(Group group, int padding, Item table) {
    List<Field> stored = new ArrayList<>(group.stored());
    Field last = stored.remove(stored.size() - 1);
    if (holdsTableOfGroups(table) || group.varies() || stored.stream().anyMatch(last::overlaps)) {
      throw error(
          table.token,
          "SYNC in "
              + table.token
              + " is not supported under gnucobol, since that table holds a table of groups, varies, or ends in a REDEFINES. Write its slack bytes as FILLER.");
    }
    if (last.type() instanceof Group inner) {
      stored.add(last.with(paddedBeforeLastItem(inner, padding, table)));
    } else {
      stored.add(last.movedBy(padding));
    }
    return Group.of(stored);
  }

  private static boolean holdsTableOfGroups(Item group) {
    return group.children.stream()
        .anyMatch(
            child -> (child.occurs > 1 && !child.children.isEmpty()) || holdsTableOfGroups(child));
  }

  /**
   * The alignment needed before an item. If a group starts with an aligned item, IBM puts the slack
   * bytes before the group, and GnuCOBOL puts them inside it.
   */
  private int leadingAlignment(Item item) {
    if (item.children.isEmpty()) {
      return dialect.alignment(item);
    }
    return dialect.compiler() == Dialect.Compiler.IBM ? leadingAlignment(item.children.get(0)) : 1;
  }

  private int largestAlignment(Item item) {
    return item.children.stream()
        .mapToInt(this::largestAlignment)
        .max()
        .orElseGet(() -> dialect.alignment(item));
  }

  /** Whether an item shares the bytes of the {@code alternatives} just before it. */
  private static boolean redefines(Item item, List<Item> alternatives) {
    Token target = item.redefines;
    // In COBOL, the level-01 records of one file share the same bytes, as if each had REDEFINES.
    if (item.level == 1 && !alternatives.isEmpty()) {
      if (alternatives.get(0).level != 1) {
        throw error(item.token, "a level 01 cannot follow entries that have none above them.");
      }
      return true;
    }
    if (target != null && alternatives.stream().noneMatch(other -> other.token.is(target.text()))) {
      throw error(
          target,
          "REDEFINES must name the item just before it at the same level, and "
              + target
              + " is not that.");
    }
    return target != null;
  }

  private FieldType type(Item item, long place, String prefix) {
    Reference counter = item.dependingOn.isEmpty() ? null : counters.find(item.dependingOn);
    FieldType element =
        item.children.isEmpty()
            ? dialect.type(item)
            : withValueOf(item, group(item, place, prefix));
    if (element instanceof Group group
        && group.fields().isEmpty()
        && !group.varies()
        && !item.filler) {
      // A named group that holds only FILLER has no members to show, so its bytes are read as text.
      element = new Characters(group.width());
    }
    if (item.occurs == 0) {
      if (counter != null) {
        throw error(item.token, "DEPENDING ON needs OCCURS.");
      }
      return element;
    }

    return table(item, element, counter);
  }

  private Repeated table(Item item, FieldType element, @Nullable Reference counter) {
    if (counter != null && dialect.fixedOccurs() && element.varies()) {
      throw error(
          item.token,
          "occurs=fixed is for slots of one size, and those of "
              + item.token
              + " vary, through varchar=variable or only when.");
    }
    refuseOversize(item, (long) element.width() * item.occurs);
    return new Repeated(element, item.occurs, counter, counter != null && !dialect.fixedOccurs());
  }

  private static void refuseOversize(Item item, long end) {
    if (end > Words.LARGEST_ARRAY) {
      throw error(
          item.token, item.token + " ends past 2 GiB, the limit of a record (see maxRecordBytes).");
    }
  }
}
