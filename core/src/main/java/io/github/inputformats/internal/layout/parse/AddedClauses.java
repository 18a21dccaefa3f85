package io.github.inputformats.internal.layout.parse;

import static io.github.inputformats.internal.layout.parse.CopybookClauses.SOURCE;
import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.field.Bytes;
import io.github.inputformats.internal.layout.field.CobolValues;
import io.github.inputformats.internal.layout.field.Counted;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.FieldPath;
import io.github.inputformats.internal.layout.field.FieldTest;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.field.Reference;
import io.github.inputformats.internal.layout.field.Repeated;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds a layout's clauses to the fields of a copybook. */
public final class AddedClauses {
  private final CopybookClauses clauses;
  private final boolean compactText;
  private final List<FieldPath> paths;

  /** Each level-88 name as a field below its item, which may be a FILLER. */
  private final Map<FieldPath, CobolValues.ConditionName> conditionNames = new LinkedHashMap<>();

  /** The fields whose conditions are being compiled. */
  private final Set<String> compiling = new HashSet<>();

  private AddedClauses(CopybookClauses clauses, Layout layout, boolean compactText) {
    this.clauses = clauses;
    this.compactText = compactText;
    findConditionNames(layout.root(), List.of());
    paths = FieldPath.all(layout.root()).toList();
  }

  /** With {@code compactText}, text that gets a limit stores only what is in use. */
  public static Layout apply(String text, Unplaced copybook, boolean compactText) {
    Layout layout = copybook.plain();
    CopybookClauses clauses = new CopybookClauses(text, layout, copybook.recordName());
    Set<String> varying = clauses.varying(compactText);
    layout = varying.isEmpty() ? layout : copybook.placing().apply(varying);
    Group root = new AddedClauses(clauses, layout, compactText).group(layout.root(), List.of());
    if (root.fields().isEmpty()) {
      throw new InputException("Option clauses skips every field. Keep at least one.");
    }
    return TreeRules.check(
        new Layout(NotNulls.spread(root, clauses.isRecordNotNull()), layout.hasGaps()));
  }

  private void findConditionNames(Group group, List<Field> parents) {
    for (Field item : group.stored()) {
      List<Field> steps = append(parents, item);
      for (CobolValues.ConditionName entry : item.values().names()) {
        conditionNames.put(
            new FieldPath(append(steps, Field.of(entry.name(), new Bytes(0)))), entry);
      }
      if (item.type().innermost() instanceof Group inner) {
        findConditionNames(inner, steps);
      }
    }
  }

  private static List<Field> append(List<Field> steps, Field last) {
    return Stream.concat(steps.stream(), Stream.of(last)).toList();
  }

  private Group group(Group group, List<Field> parents) {
    return Group.of(
        group.stored().stream()
            .map(field -> field(new FieldPath(append(parents, field))))
            .toList());
  }

  private Field field(FieldPath path) {
    Declaration own = clauses.of(path);
    FieldType type = type(path);
    Field field =
        path.field()
            .with(type)
            .with(when(path), own.role(clauses.rankOf(path)))
            .with(Field.Mark.ONLY_WHEN, own.onlyWhen)
            .with(Field.Mark.NOT_NULL, own.notNull);
    return own.hidden || (type.innermost() instanceof Group members && members.fields().isEmpty())
        ? field.skipped()
        : field;
  }

  private FieldType type(FieldPath path) {
    Declaration own = clauses.of(path);
    FieldType stored = path.field().type();
    TypeClauses applied = new TypeClauses(SOURCE, own);
    Reference counter = counter(path);
    if (own.limit != null && !(stored instanceof Repeated)) {
      int unit = Counted.cobolUnit(stored);
      return applied.limited(stored, requireNonNull(counter), unit, compactText);
    }
    FieldType element = applied.apply(stored instanceof Repeated array ? array.element() : stored);
    if (element instanceof Group members) {
      element = group(members, path.steps());
    }
    if (stored instanceof Repeated array) {
      return array.with(element).limitedBy(counter);
    }
    return element instanceof Counted text ? text.countedBy(counter) : element;
  }

  /** The field that counts another, as the copybook or a {@code limit} says; null if none does. */
  private @Nullable Reference counter(FieldPath of) {
    FieldType counted = of.field().type();
    Reference own = counted.counter();
    Token limit = clauses.of(of).limit;
    if (limit != null) {
      if (own != null || counted.varies()) {
        throw limit.error(
            SOURCE,
            of.name() + " takes no limit, since it has a count already, or varies in size.");
      }
      return TypeClauses.checkCounter(SOURCE, limit, subject(List.of(limit), of));
    }
    return own == null
        ? null
        : paths.stream()
            .filter(path -> sharedSteps(path, of) >= own.depth() && own.isAt(path.steps()))
            .findFirst()
            .map(path -> asCount(reference(clauses.of(of).name, path, of), path, counted))
            .orElse(own);
  }

  /**
   * A count stays a number whatever its column is made to be. But the length of a text keeps its
   * other clauses too if it can, so that a code for null makes the text null.
   */
  private Reference asCount(Reference stored, FieldPath counter, FieldType counted) {
    Reference whole = with(stored, clauses.of(counter));
    return counted instanceof Counted && whole.field().type().isCount()
        ? whole
        : with(stored, clauses.storageOf(counter));
  }

  private @Nullable Condition<FieldTest> when(FieldPath path) {
    Declaration own = clauses.of(path);
    if (!compiling.add(path.name())) {
      throw own.name.error(SOURCE, "the only when of " + own.name + " depends on itself.");
    }
    Condition<FieldTest> when =
        new ConditionCompiler(
                SOURCE, own, name -> subject(name, path), name -> conditionName(name, path))
            .compile();
    compiling.remove(path.name());
    return when;
  }

  /**
   * Finds the field that a condition tests. If several have that name, the one nearest to {@code
   * of} is taken. As in COBOL, its bytes are read even if it lies in an alternative that the record
   * does not use.
   */
  private Reference subject(List<Token> name, FieldPath of) {
    FieldPath subject = nearest(name, paths, "field", of);
    Reference stored = reference(name.get(0), subject, of);
    boolean isLimited =
        clauses.of(subject).limit != null && subject.field().type().counter() == null;
    if (isLimited) {
      throw name.get(0).error(SOURCE, subject.name() + " has a limit, so no clause can name it.");
    }
    return with(stored, clauses.of(subject));
  }

  private static Reference with(Reference stored, Declaration added) {
    FieldType type = stored.field().type();
    return type instanceof Repeated
        ? stored
        : new Reference(
            stored.depth(), stored.field().with(new TypeClauses(SOURCE, added).apply(type)));
  }

  private Condition<FieldTest> conditionName(List<Token> name, FieldPath of) {
    FieldPath entry = nearest(name, conditionNames.keySet(), "level-88 name", of);
    FieldPath item = new FieldPath(entry.parents());
    Reference stored = reference(name.get(0), item, of);
    // A level-88 name's values refer to the copybook's own picture, and to all of its bytes.
    if (item.field().type() instanceof Counted text && !text.varies()) {
      stored = new Reference(stored.depth(), stored.field().with(text.whole()));
    }
    return new ConditionNames(
            SOURCE, name.get(name.size() - 1), with(stored, clauses.storageOf(item)))
        .of(requireNonNull(conditionNames.get(entry)));
  }

  private static FieldPath nearest(
      List<Token> name, Collection<FieldPath> among, String kind, FieldPath of) {
    return CopybookClauses.find(
        name,
        among,
        kind,
        path -> 2 * sharedSteps(path, of) + (path.steps().size() == name.size() ? 1 : 0));
  }

  private Reference reference(Token name, FieldPath subject, FieldPath of) {
    int shared = sharedSteps(subject, of);
    int depth = Math.min(shared, Math.min(subject.parents().size(), of.parents().size()));
    List<Field> steps = subject.steps().subList(depth, subject.steps().size());
    if (new FieldPath(steps).isInArray()
        || steps.get(0).anchor() > of.steps().get(depth).anchor()
        || steps.stream()
            .skip(1)
            .anyMatch(step -> step.anchor() > 0 || step.has(Field.Mark.ONLY_WHEN))) {
      throw name.error(
          SOURCE,
          "%s has no one place that is known at %s: it lies in a table, or at or behind a field whose size varies."
              .formatted(subject.name(), of.name()));
    }
    // A field with only when has no bytes unless that holds. Its own condition looks at the bytes
    // that it would have.
    FieldPath outermost = new FieldPath(subject.steps().subList(0, depth + 1));
    boolean mayBeAbsent = shared == depth && clauses.of(outermost).onlyWhen;
    return new Reference(
        depth,
        new Field(
                subject.name(),
                steps.stream().mapToInt(Field::offset).sum(),
                subject.field().type(),
                steps.get(0).anchor(),
                0)
            .with(mayBeAbsent ? when(outermost) : null, null));
  }

  private static int sharedSteps(FieldPath one, FieldPath other) {
    int shared = 0;
    while (shared < Math.min(one.steps().size(), other.steps().size())
        && one.steps().get(shared).name().equals(other.steps().get(shared).name())) {
      shared++;
    }
    return shared;
  }
}
