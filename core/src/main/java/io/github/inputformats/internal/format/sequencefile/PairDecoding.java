package io.github.inputformats.internal.format.sequencefile;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.decode.LayoutDecoding;
import io.github.inputformats.internal.layout.decode.slot.PreparedRecords;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.ColumnTest;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.RowShape;
import io.github.inputformats.internal.scan.TreeFinder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A key column, and a value column or a layout's fields. */
final class PairDecoding implements Decoding {
  private static final String KEY = "key";
  private static final String VALUE = "value";

  private final SequenceFileFormat.ResolvedSequenceFile format;
  private final @Nullable Decoding fields;
  private final StructOf columns;

  PairDecoding(SequenceFileFormat.ResolvedSequenceFile format) {
    this.format = format;
    RecordSchema schema = format.schema();
    fields = schema == null ? null : fields(schema);
    List<StructMember> members =
        new ArrayList<>(List.of(new StructMember(KEY, side(0).column.type())));
    members.addAll(
        fields == null
            ? List.of(new StructMember(VALUE, side(1).column.type()))
            : fields.columns().members());
    columns = new StructOf(members);
  }

  private Decoding fields(RecordSchema schema) {
    if (WritableKind.of(format.className(1)) != WritableKind.BYTES) {
      throw new InputException(
          "A layout decodes BytesWritable values, but these are "
              + format.className(1)
              + ". Leave the layout out.");
    }
    if (schema.hasColumn(KEY)) {
      throw new InputException(
          "The layout has a field named key, which is the SequenceFile's own column. Rename the field.");
    }
    return new LayoutDecoding(
        schema, schema.charset(), () -> new ValueContents(format.recordLength()));
  }

  private SideDecoder side(int side) {
    return new SideDecoder(side, format);
  }

  @Override
  public RowShape shape() {
    if (fields == null) {
      return RowShape.plain(columns, Set.of());
    }
    RowShape values = fields.shape();
    // Any field can be bad, since a value of the wrong length is bad whatever its bytes.
    return new RowShape(
        columns,
        StructOf.of(),
        values.perRecord(),
        values.filterable(),
        Set.of(),
        false,
        false,
        values.recordsPerBlock());
  }

  @Override
  public Optional<TreeFinder> treeFinder() {
    return fields == null ? Optional.empty() : fields.treeFinder();
  }

  @Override
  public BlockDecoder decoder(StructOf selected, Condition<ColumnTest> filter) {
    BlockDecoder values = fields == null ? null : fields.decoder(selected.without(KEY), filter);
    Iterator<Column> decodedFields =
        values == null ? Collections.emptyIterator() : values.columns().iterator();
    List<SideDecoder> sides = new ArrayList<>();
    List<Column> decoded = new ArrayList<>();
    for (StructMember member : selected.members()) {
      if (values == null || member.name().equals(KEY)) {
        sides.add(side(member.name().equals(KEY) ? 0 : 1));
        decoded.add(sides.get(sides.size() - 1).column);
      } else {
        decoded.add(decodedFields.next());
      }
    }
    return new BlockDecoder() {
      @Override
      public List<Column> columns() {
        return decoded;
      }

      @Override
      public int decode(RecordBlock block) {
        int rows = values == null ? block.count() : values.decode(block);
        sides.forEach(side -> side.decode(block, rows, this::recordOf));
        return rows;
      }

      @Override
      public int recordOf(int row) {
        return values == null ? row : values.recordOf(row);
      }

      @Override
      public int badRecords() {
        return values == null ? 0 : values.badRecords();
      }
    };
  }

  /** The contents of BytesWritable values, each of which must be one record long. */
  private static final class ValueContents extends PreparedRecords {
    private final int length;

    ValueContents(int length) {
      this.length = length;
    }

    @Override
    public void lay(RecordBlock block) {
      bytes = block.bytes();
      count = block.count();
      starts = Words.scratch(starts, count);
      for (int row = 0; row < count; row++) {
        starts[row] = rawStart(block, row);
        int actual = block.ends()[2 * row + 1] - starts[row];
        if (actual != length) {
          reject(
              row,
              starts[row],
              actual,
              "are a value of length " + actual + ", but recordLength is " + length);
          leaveOut(row);
        }
      }
    }

    @Override
    public int rawStart(RecordBlock block, int row) {
      return block.starts()[2 * row + 1] + Integer.BYTES;
    }

    @Override
    public Excerpt excerpt(RecordBlock block, int row, int position, int width) {
      // In a compressed file a field has no offset of its own.
      return new Excerpt(block.offset(row), bytes, position, position + width);
    }
  }
}
