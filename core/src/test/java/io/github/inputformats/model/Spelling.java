package io.github.inputformats.model;

import io.github.inputformats.model.Node.Leaf;
import io.github.inputformats.model.Node.Sized;
import io.github.inputformats.model.Node.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Writes drawn fields as a layout, or as a copybook and its clauses. */
final class Spelling {
  final StringBuilder copybook = new StringBuilder();
  final List<String> clauses = new ArrayList<>();

  private final boolean withTree;

  Spelling(boolean withTree) {
    this.withTree = withTree;
  }

  String layout(Struct struct) {
    StringJoiner fields = new StringJoiner(", ");
    for (Member member : struct.members()) {
      String place = member.redefines == null ? "" : " at " + member.redefines;
      // A struct's first member is the one whose columns are known whatever the others are.
      if (fields.length() == 0 && member.node instanceof Leaf leaf && leaf.isTextual()) {
        place = " cols 1-" + leaf.width();
      }
      fields.add(
          (member.isFiller ? "_" : member.name)
              + " "
              + type(member.node, "")
              + place
              + clauses(member));
    }
    return fields.toString();
  }

  private String type(Node node, String brackets) {
    if (node instanceof Leaf leaf) {
      return leaf.type() + brackets + " " + leaf.clauses();
    }
    if (node instanceof Struct struct) {
      return "struct<" + layout(struct) + ">" + brackets;
    }
    Sized sized = (Sized) node;
    String counter = sized.counter() == null ? "*" : sized.counter();
    String size = sized.most() == Sized.ANY ? counter : String.valueOf(sized.most());
    String limit = sized.most() == Sized.ANY || sized.counter() == null ? "" : " limit " + counter;
    if (sized.element() != null) {
      return type(sized.element(), "[" + size + "]") + limit;
    }
    return (sized.isText() ? "text(" : "bytes(") + size + ")" + limit;
  }

  private String clauses(Member member) {
    String when = "";
    if (member.when != null) {
      when = (member.only ? " only when " : " when ") + member.when.text();
    }
    return when
        + (member.notNull ? " not null" : "")
        + (withTree && member.role != null ? member.role.clauses() : "")
        + (member.skip && !member.isFiller ? " skip" : "");
  }

  void addItems(Struct struct, int level) {
    for (Member member : struct.members()) {
      addItem(member, member.isVarchar ? 49 : level);
    }
  }

  private void addItem(Member member, int level) {
    copybook.append("\n  %02d %s".formatted(level, member.isFiller ? "FILLER" : member.name));
    copybook.append(member.redefines == null ? "" : " REDEFINES " + member.redefines);
    Node node = member.node;
    String added = "";
    if (node instanceof Sized array && array.element() != null) {
      copybook.append(occurs(array, member.name));
      node = array.element();
    }
    if (node instanceof Sized text) {
      copybook.append(" PIC X(%s).".formatted(text.most()));
      added = member.isVarchar ? "" : " limit " + text.counter();
    } else if (node instanceof Leaf leaf) {
      copybook.append("\n    " + leaf.type() + ".");
      added = " " + leaf.clauses();
    } else {
      copybook.append(".");
      addItems((Struct) node, level + 5);
    }
    if (member.use == Member.Use.SUBJECT) {
      copybook.append("\n  88 IS-" + member.name + " VALUES ARE 'A'.");
    }
    if (!(added + clauses(member)).isBlank()) {
      clauses.add(member.name + added + clauses(member));
    }
  }

  private static String occurs(Sized array, String name) {
    if (array.counter() != null) {
      return "\n    OCCURS 0 TO %s DEPENDING ON %s".formatted(array.most(), array.counter());
    }
    String order = array.most() == 2 ? "ASCENDING" : "DESCENDING";
    return "\n    OCCURS %s TIMES %s KEY IS %s INDEXED BY I-%<s"
        .formatted(array.most(), order, name);
  }
}
