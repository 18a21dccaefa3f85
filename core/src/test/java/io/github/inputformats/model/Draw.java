package io.github.inputformats.model;

import io.github.inputformats.model.Node.Struct;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * One drawn layout or copybook, which gives records and says what any record means.
 *
 * @param tree null if its record types form none
 * @param isTextual whether it can serve lines too
 * @param allNotNull whether a copybook's whole record has {@code not null}
 * @param occurs the value of that option; empty if it is not set, as {@code varchar} may be
 */
public record Draw(
    Struct root,
    DrawnTree tree,
    boolean isCopybook,
    boolean isTextual,
    boolean allNotNull,
    String encoding,
    String occurs,
    String varchar,
    Random random) {

  /** How a record comes to the reader. */
  public enum Framing {
    /** With a length of its own. */
    OWN_LENGTH,
    /** As a line. */
    LINE
  }

  /** The options under which each record stands alone. */
  public Map<String, String> options() {
    return options(new Spelling(false));
  }

  public Map<String, String> optionsWithTree() {
    return options(new Spelling(true));
  }

  private Map<String, String> options(Spelling spelling) {
    Map<String, String> options = new LinkedHashMap<>();
    if (isCopybook) {
      spelling.addItems(root, 5);
      if (allNotNull) {
        spelling.clauses.add("WHOLE_RECORD not null");
      }
      options.put("copybookText", "01 WHOLE-RECORD." + spelling.copybook);
      options.put("clauses", String.join(", ", spelling.clauses));
      options.put("floatFormat", "ieee");
    } else {
      options.put("layout", spelling.layout(root));
    }
    options.put("encoding", encoding);
    options.put("occurs", occurs);
    options.put("varchar", varchar);
    options.values().removeIf(String::isEmpty);
    return options;
  }

  /** The same draw as a user might mistake it: with one plain field left out, or given twice. */
  public Draw mistaken(boolean leavesOut) {
    List<Member> members = new ArrayList<>(root.members());
    List<Member> plain =
        members.stream()
            .filter(
                member ->
                    member.use == Member.Use.VALUE
                        && member.when == null
                        && member.node instanceof Node.Leaf)
            .toList();
    Member chosen = plain.get(random.nextInt(plain.size()));
    if (leavesOut) {
      members.remove(chosen);
    } else {
      members.add(members.indexOf(chosen), new Member("EXTRA", chosen.node));
    }
    return new Draw(
        new Struct(members),
        tree,
        isCopybook,
        isTextual,
        allNotNull,
        encoding,
        occurs,
        varchar,
        random);
  }

  public Charset charset() {
    return Charset.forName(encoding);
  }

  /** Under nest, every top-level field with a when is a type. */
  public boolean canNest() {
    return tree.canNest()
        && root.members().stream()
            .allMatch(member -> member.when == null || member.role != null || member.skip);
  }

  public boolean isStruct(String column) {
    return root.members().stream()
        .anyMatch(member -> member.name.equals(column) && member.node instanceof Struct);
  }

  /** The layout's largest length, or -1 if it has none. */
  public int fullLength() {
    return root.fullWidth();
  }

  /** A record that ends with its type. It may hold bad values, and its unused bytes are stale. */
  public byte[] record() {
    return Model.invent(this);
  }

  /** The record, cut or with bytes added: letters, blanks, or stale bytes up to the full length. */
  public byte[] changed(byte[] record) {
    int kind = random.nextInt(5);
    if (kind < 2) {
      return Arrays.copyOf(record, random.nextInt(record.length));
    }
    int more =
        kind == 2 && fullLength() > record.length
            ? fullLength() - record.length
            : 1 + random.nextInt(4);
    return padded(record, record.length + more, kind == 3 ? ' ' : 'Q');
  }

  public byte[] padded(byte[] record, int length, char filler) {
    byte[] longer = Arrays.copyOf(record, length);
    Arrays.fill(longer, record.length, length, String.valueOf(filler).getBytes(charset())[0]);
    return longer;
  }

  public Meaning meaning(byte[] record, Framing framing) {
    return Model.read(this, record, framing == Framing.LINE);
  }
}
