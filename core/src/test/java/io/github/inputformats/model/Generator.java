package io.github.inputformats.model;

import io.github.inputformats.model.Node.Leaf;
import io.github.inputformats.model.Node.Sized;
import io.github.inputformats.model.Node.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Draws a layout or a copybook, in which all the types and clauses meet. */
public final class Generator {
  private final Random random;
  private final boolean isCopybook;
  private final boolean isTextual;
  private final String occurs;
  private final String varchar;
  private int names;
  private DrawnTree tree;

  /** The counts and the subjects that a field at this point can name. */
  private final List<Member> earlier = new ArrayList<>();

  private Generator(Random random) {
    this.random = random;
    isCopybook = random.nextBoolean();
    isTextual = oneIn(3);
    occurs = isCopybook ? pick(List.of("", "fixed", "variable")) : "";
    varchar = pick(List.of("", "fixed", "variable"));
  }

  public static Draw draw(long seed) {
    // Seeds that are close give a Random the same first draws.
    return new Generator(new Random(new Random(seed).longs().skip(3).findFirst().orElseThrow()))
        .draw();
  }

  /** The upper-case words of some options in the first thousand draws, quoted text left out. */
  public static Set<String> wordsIn(String... options) {
    return LongStream.range(0, 1000)
        .mapToObj(seed -> draw(seed).optionsWithTree())
        .flatMap(given -> Stream.of(options).map(option -> given.getOrDefault(option, "")))
        .flatMap(
            text ->
                Stream.of(text.replaceAll("'.*?'", " ").toUpperCase(Locale.ROOT).split("[^\\w-]+")))
        .collect(Collectors.toSet());
  }

  private Draw draw() {
    Struct root = struct(0);
    if (!isCopybook
        && root.members().stream().allMatch(member -> member.redefines == null)
        && oneIn(5)) {
      Leaf element = oneIn(2) ? leaf() : null;
      root.members().add(member(new Sized(element, isText(), Sized.ANY, null, true)));
    }
    boolean allNotNull = isCopybook && oneIn(5);
    return new Draw(
        root,
        tree == null || tree.isPlain() ? null : tree,
        isCopybook,
        isTextual,
        allNotNull,
        pick(List.of("cp037", "UTF-8", "ISO-8859-1")),
        occurs,
        varchar,
        random);
  }

  private boolean oneIn(int cases) {
    return random.nextInt(cases) == 0;
  }

  private <T> T pick(List<T> among) {
    return among.get(random.nextInt(among.size()));
  }

  private boolean isText() {
    return isTextual || isCopybook || random.nextBoolean();
  }

  private Member member(Node node) {
    Member member = new Member("F" + ++names, node);
    member.notNull = oneIn(7);
    return member;
  }

  private Leaf leaf() {
    return pickLeaf(isCopybook ? Leaves.OF_COPYBOOKS : Leaves.OF_LAYOUTS);
  }

  private Leaf pickLeaf(List<Leaf> among) {
    boolean mustBeTextual = isTextual || oneIn(2);
    return pick(among.stream().filter(leaf -> leaf.isTextual() || !mustBeTextual).toList());
  }

  private Struct struct(int depth) {
    int known = earlier.size();
    List<Member> members = new ArrayList<>(List.of(member(leaf())));
    for (int left = random.nextInt(depth == 0 ? 5 : 3); left > 0; left--) {
      if (oneIn(4)) {
        addAlternatives(members, depth);
        // In a layout, a later field would follow the last alternative, and not the longest.
        left = isCopybook ? left : 0;
      } else {
        Member member = member(node(members, depth));
        if (oneIn(3)) {
          member.when = condition(members, 2);
          member.only = oneIn(2);
        }
        skipSometimes(member);
        member.isFiller =
            member.skip
                && member.when == null
                && member.node instanceof Leaf leaf
                && (!isCopybook || leaf.clauses().isEmpty());
        members.add(member);
      }
    }
    earlier.subList(known, earlier.size()).clear();
    return new Struct(members);
  }

  /** A skipped field has no value, so nothing in it may be checked. */
  private void skipSometimes(Member member) {
    Node inner = member.node instanceof Sized sized ? sized.element() : member.node;
    boolean isPlain = !isChecked(inner);
    if (isPlain && oneIn(6)) {
      member.skip = true;
      member.notNull = false;
    }
  }

  private static boolean isChecked(Node node) {
    if (node instanceof Struct struct) {
      return struct.members().stream().anyMatch(member -> member.notNull || isChecked(member.node));
    }
    return node instanceof Sized sized
        ? isChecked(sized.element())
        : node instanceof Leaf leaf && leaf.expects();
  }

  private void addAlternatives(List<Member> members, int depth) {
    String subject = earlier(Member.Use.SUBJECT, members).name;
    List<Member> alternatives = new ArrayList<>();
    for (String type : List.of("A", "B", "C").subList(0, 2 + random.nextInt(2))) {
      Member member = member(node(members, depth));
      member.when = When.among(subject, List.of(type));
      member.only = oneIn(8);
      member.redefines = alternatives.isEmpty() ? null : alternatives.get(0).name;
      alternatives.add(member);
    }
    if (depth == 0 && tree == null && oneIn(2)) {
      tree = DrawnTree.draw(alternatives.stream().map(member -> member.name).toList(), random);
      alternatives.forEach(member -> member.role = tree.named(member.name));
    }
    members.addAll(alternatives);
  }

  /** Any count that the type needs is added to {@code members} first. */
  private Node node(List<Member> members, int depth) {
    return switch (random.nextInt(depth < 2 ? 10 : 5)) {
      case 0, 1, 2 -> leaf();
      case 3 -> limitedText(members);
      case 4 ->
          isCopybook ? varcharPair() : new Sized(null, isText(), Sized.ANY, count(members), true);
      case 5, 6 -> struct(depth + 1);
      case 7 -> new Sized(element(depth), false, 1 + random.nextInt(3), null, false);
      default -> countedArray(members, depth);
    };
  }

  private Node element(int depth) {
    return oneIn(2) ? leaf() : struct(depth + 1);
  }

  private Node countedArray(List<Member> members, int depth) {
    String count = count(members);
    Node element = element(depth);
    if (isCopybook) {
      boolean isFixed = occurs.equals("fixed");
      return new Sized(
          element,
          false,
          2 + random.nextInt(2),
          isFixed && element.varies() ? null : count,
          !isFixed);
    }
    boolean compact = element.varies() || oneIn(2);
    return new Sized(element, false, compact ? Sized.ANY : 2 + random.nextInt(2), count, compact);
  }

  private Sized limitedText(List<Member> members) {
    return limitedText(count(members));
  }

  private Sized limitedText(String count) {
    return new Sized(null, isText(), 2 + random.nextInt(4), count, varchar.equals("variable"));
  }

  private Struct varcharPair() {
    Member length = member(pickLeaf(Leaves.counts(true)));
    length.use = Member.Use.COUNT;
    skipSometimes(length);
    Member text = member(limitedText(length.name));
    length.isVarchar = true;
    text.isVarchar = true;
    return new Struct(List.of(length, text));
  }

  private String count(List<Member> members) {
    return earlier(Member.Use.COUNT, members).name;
  }

  /** A field that is already there, perhaps in a struct further out, or else a new one. */
  private Member earlier(Member.Use use, List<Member> members) {
    List<Member> there = earlier.stream().filter(member -> member.use == use).toList();
    if (!there.isEmpty() && oneIn(2)) {
      return pick(there);
    }
    Member member =
        member(
            use == Member.Use.COUNT
                ? pickLeaf(Leaves.counts(isCopybook))
                : Leaves.subject(isCopybook));
    member.use = use;
    if (use == Member.Use.COUNT) {
      skipSometimes(member);
    }
    if (oneIn(8)) {
      member.when = condition(members, 0);
      member.only = true;
    }
    members.add(member);
    earlier.add(member);
    return member;
  }

  private When condition(List<Member> members, int depth) {
    int kind = random.nextInt(depth > 0 ? 9 : 6);
    if (kind >= 6) {
      When first = condition(members, depth - 1);
      if (kind == 6) {
        return first.not();
      }
      return kind == 7
          ? first.or(condition(members, depth - 1))
          : first.and(condition(members, depth - 1));
    }
    String subject = earlier(Member.Use.SUBJECT, members).name;
    return switch (kind) {
      case 0 -> When.among(subject, List.of("A", "C"));
      case 1 -> When.on(subject, subject + " != 'B'", value -> !value.equals("B"));
      case 2 -> When.on(subject, subject + " < 'C'", value -> value.compareTo("C") < 0);
      case 3 -> When.on(subject, isCopybook ? "IS_" + subject : subject + " = 'A'", "A"::equals);
      default -> When.among(subject, List.of(pick(List.of("A", "B"))));
    };
  }
}
