package io.github.inputformats.internal.layout;

import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.charset.Encoding;
import io.github.inputformats.internal.column.charset.Trim;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A layout, with all else that decides how its records are read and written.
 *
 * @param ifCompact the layout under {@code varchar=variable}, if that differs and the option is
 *     unset
 * @param mostTreeBytes under {@code nest=true}, the limit on a parent with all its children;
 *     otherwise 0
 */
public record RecordSchema(
    Layout layout,
    Encoding encoding,
    Trim trim,
    Mode mode,
    Set<Rule> rules,
    @Nullable Layout ifCompact,
    int mostTreeBytes)
    implements Serializable {
  /** A way of reading or writing that the options may turn on. */
  public enum Rule {
    /** The layout comes from a copybook, so COBOL's conventions apply. */
    FROM_COPYBOOK,
    LOW_VALUES_ARE_NULL,
    /** A signed digit in ASCII is written as GnuCOBOL and Micro Focus write it. */
    PLAIN_SIGNS,
    /** The option {@code occurs} is unset, so we only assume that unused slots are not stored. */
    ASSUMES_OCCURS,
    /** The option {@code varchar} is unset, so we only assume that limited text is stored whole. */
    ASSUMES_VARCHAR,
    /**
     * The option {@code recordLength} is unset, so we only assume that records have the longest.
     */
    ASSUMES_LENGTH,
    /** Each record is taken by itself, as if no type had a place in a tree. */
    ALONE,
    /** Each single field is a column of its own. */
    FLATTENS,
    DECIMAL_COMMA,
    /** A null with no {@code null} clause is written as spaces or zero. */
    WRITES_INITIAL
  }

  /** How a read handles a bad value: the option {@code mode}. */
  public enum Mode {
    FAILFAST,
    PERMISSIVE,
    DROPMALFORMED
  }

  /** What the decoders of single values need to know. */
  public record Reading(
      Charset charset,
      Trim trim,
      boolean lowValuesAreNull,
      boolean fromCopybook,
      boolean assumesVarchar,
      boolean decimalComma) {}

  public boolean has(Rule rule) {
    return rules.contains(rule);
  }

  /** The schema of a layout that accompanies these records, such as their prefix. */
  public RecordSchema beside(Layout other) {
    Set<Rule> own = new HashSet<>(rules);
    own.removeAll(Set.of(Rule.FROM_COPYBOOK, Rule.ASSUMES_OCCURS, Rule.FLATTENS));
    return new RecordSchema(other, encoding, trim, mode, Set.copyOf(own), null, 0);
  }

  /**
   * This schema for code that looks at one record, and not at those around it. Its columns are the
   * layout's own.
   */
  public RecordSchema alone() {
    Set<Rule> more = new HashSet<>(rules);
    more.add(Rule.ALONE);
    more.remove(Rule.FLATTENS);
    return new RecordSchema(layout, encoding, trim, mode, Set.copyOf(more), ifCompact, 0);
  }

  /** The tree of the record types. Each call works it out anew. */
  public RecordTree tree() {
    return has(Rule.ALONE) ? RecordTree.NONE : RecordTree.of(layout.root(), nests());
  }

  public boolean nests() {
    return mostTreeBytes > 0;
  }

  /** The columns of a row. */
  public StructOf columns() {
    if (has(Rule.FLATTENS)) {
      return FlatColumns.struct(FlatColumns.of(layout.root()));
    }
    return nests() ? new Nesting(layout.root(), tree()).columns() : layout.root().columnType();
  }

  /** Whether the bytes that no field fills are written as spaces. Otherwise they are zeros. */
  public boolean padsWithSpaces() {
    return has(Rule.FROM_COPYBOOK) || layout.firstBinaryField().isEmpty();
  }

  public RecordSchema with(Mode other) {
    return new RecordSchema(layout, encoding, trim, other, rules, ifCompact, mostTreeBytes);
  }

  public RecordSchema with(Layout other) {
    return new RecordSchema(other, encoding, trim, mode, rules, ifCompact, mostTreeBytes);
  }

  public RecordSchema with(Encoding other) {
    return new RecordSchema(layout, other, trim, mode, rules, ifCompact, mostTreeBytes);
  }

  public Charset charset() {
    return encoding.charset();
  }

  public Reading reading() {
    return reading(charset());
  }

  /** The decoders' settings for records whose text has been laid out in {@code prepared}. */
  public Reading reading(Charset prepared) {
    return new Reading(
        prepared,
        trim,
        has(Rule.LOW_VALUES_ARE_NULL),
        has(Rule.FROM_COPYBOOK),
        has(Rule.ASSUMES_VARCHAR),
        has(Rule.DECIMAL_COMMA));
  }

  /**
   * Whether a row has a column of this name. That differs from a field under {@code flatten} and
   * {@code nest}.
   */
  public boolean hasColumn(String name) {
    return columns().positionOf(name) >= 0;
  }

  public boolean hasField(String name) {
    return layout.root().fields().stream().anyMatch(field -> field.name().equalsIgnoreCase(name));
  }
}
