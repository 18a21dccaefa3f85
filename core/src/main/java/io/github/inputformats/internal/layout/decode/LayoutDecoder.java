package io.github.inputformats.internal.layout.decode;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.layout.Characters;
import io.github.inputformats.internal.layout.FieldPath;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema.Mode;
import io.github.inputformats.internal.layout.RecordSchema.Reading;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.RecordBlock;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs a layout's decoders over each block, and does with bad values what the mode says. */
final class LayoutDecoder implements BlockDecoder {
  private final Mode mode;
  private final LaidRecords records;
  private final Layout layout;
  private final Ruler ruler;
  private final @Nullable Carry carry;
  private final FieldDecoder fields;
  private final Column corrupt = new Column(ColumnType.Scalar.BINARY);
  private final boolean showsCorrupt;
  private final List<Column> columns;
  private boolean dropped;
  private int[] keptRows = {};
  private int[] keptStarts = {};
  private int badRecords;

  LayoutDecoder(Layout layout, StructOf selected, Mode mode, Reading reading, LaidRecords records) {
    DecoderFactory factory = new DecoderFactory(reading);
    carry = layout.carried().isEmpty() ? null : new Carry(layout, reading, records);
    if (carry != null) {
      factory.carryBy(carry);
    }
    this.mode = mode;
    this.records = records;
    this.layout = layout;
    ruler = factory.ruler;
    showsCorrupt =
        mode == Mode.PERMISSIVE
            && selected.has(Layout.CORRUPT_RECORD)
            && !layout.root().columnType().has(Layout.CORRUPT_RECORD);
    // Which records are dropped or shown as corrupt must not depend on the other columns selected.
    fields =
        factory.record(
            layout.root(),
            showsCorrupt ? selected.without(Layout.CORRUPT_RECORD) : selected,
            showsCorrupt || mode == Mode.DROPMALFORMED,
            records.mayBeShort());
    Iterator<Column> decoded = fields.column.children().iterator();
    columns =
        selected.members().stream()
            .map(
                member ->
                    showsCorrupt && member.name().equals(Layout.CORRUPT_RECORD)
                        ? corrupt
                        : decoded.next())
            .toList();
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public int decode(RecordBlock given) {
    Faults faults = records.faults;
    faults.clear();
    dropped = false;
    RecordBlock block = given;
    if (carry == null) {
      records.lay(block);
    } else {
      block = carry.lay(given);
    }
    records.rejectExtra(this::layoutEnd);
    fields.decode(Slots.of(records), 0);
    faults.addAll(fields.faults);
    badRecords = faults.count();
    if (showsCorrupt) {
      showCorrupt(block, faults);
    }
    if (badRecords == 0 || mode == Mode.PERMISSIVE) {
      return records.count;
    }
    if (mode == Mode.FAILFAST) {
      throw badValue(block, faults, faults.next(0));
    }
    return decodeWithout(faults);
  }

  private long layoutEnd(int row) {
    ruler.lay(records, requireNonNull(records.ends)[row]);
    long end = ruler.end(layout.root(), records.starts[row], 0);
    if (end == Ruler.UNKNOWN) {
      ruler.report(records.faults, row);
    }
    return end;
  }

  private void showCorrupt(RecordBlock block, Faults faults) {
    corrupt.reset(records.count);
    corrupt.bytes = block.bytes;
    for (int row = 0; row < records.count; row++) {
      if (faults.has(row)) {
        corrupt.starts[row] = records.rawStart(block, row);
        corrupt.ends[row] = block.ends[(records.recordOf(row) + 1) * block.spans - 1];
      } else {
        corrupt.setNull(row);
      }
    }
  }

  private int decodeWithout(Faults faults) {
    keptRows = Words.scratch(keptRows, records.count);
    keptStarts = Words.scratch(keptStarts, records.count);
    int kept = 0;
    for (int row = 0; row < records.count; row++) {
      if (!faults.has(row)) {
        keptRows[kept] = row;
        keptStarts[kept++] = records.starts[row];
      }
    }
    dropped = true;
    fields.decode(Slots.of(records).elements(keptStarts, kept, keptRows), 0);
    return kept;
  }

  private InputException badValue(RecordBlock block, Faults faults, int row) {
    Faults.Site site = faults.site(row);
    LaidRecords.Excerpt excerpt = records.excerpt(block, row, faults.position(row), site.width());
    return new BadValueException(
        block.path(),
        "bad value%s at offset %s (record at offset %s): the bytes %s %s."
            .formatted(
                site.name().isEmpty() ? "" : " in field " + site.name(),
                excerpt.offset(),
                block.offset(records.recordOf(row)),
                excerpt.hex(),
                faults.problem(row)),
        missingWhen(site.name()).orElse("")
            + "Check the layout with the describe command, or set mode to PERMISSIVE or DROPMALFORMED.");
  }

  /** Advice for a bad field that lies in an alternative which nothing rules out. */
  private Optional<String> missingWhen(String name) {
    String subject =
        FieldPath.all(layout.root())
            .filter(path -> path.field().type() instanceof Characters)
            .map(FieldPath::name)
            .findFirst()
            .orElse("KIND");
    return FieldPath.all(layout.root())
        .filter(
            path ->
                (name + ".").startsWith(path.name() + ".")
                    && path.field().when() == null
                    && path.isAlternative(layout.root()))
        .findFirst()
        .map(
            path ->
                path.name()
                    + " shares its bytes with other fields. If only some records hold it, say which with when, as in clauses=\""
                    + path.name()
                    + " when "
                    + subject
                    + " = '...'\" beside a copybook, or leave it out with \""
                    + path.name()
                    + " skip\". ");
  }

  @Override
  public int recordOf(int row) {
    return records.recordOf(dropped ? keptRows[row] : row);
  }

  @Override
  public int badRecords() {
    return badRecords;
  }
}
