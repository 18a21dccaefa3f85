package io.github.inputformats.internal.scan;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import java.util.List;
import java.util.Set;

/**
 * Columns that each file stores in its own way, as its {@link FilePlan} says. They are those of
 * {@code typical}.
 */
public record PerFileDecoding(Decoding typical) implements Decoding {
  @Override
  public StructOf columns() {
    return typical.columns();
  }

  @Override
  public boolean needsBytes(StructOf selected) {
    return typical.needsBytes(selected);
  }

  @Override
  public Set<String> neverNull() {
    return typical.neverNull();
  }

  @Override
  public boolean keepsEveryRecord() {
    return typical.keepsEveryRecord();
  }

  @Override
  public StructOf filterableColumns() {
    return typical.filterableColumns();
  }

  @Override
  public BlockDecoder decoder(StructOf selected) {
    return decoder(selected, RowFilter.ALWAYS);
  }

  @Override
  public BlockDecoder decoder(StructOf selected, RowFilter filter) {
    return new BlockDecoder() {
      private Decoding decoding = typical;
      private BlockDecoder decoder = typical.decoder(selected, filter);

      @Override
      public int decode(RecordBlock block) {
        Decoding needed = requireNonNull(requireNonNull(block.plan).decoding());
        if (!needed.equals(decoding)) {
          decoding = needed;
          decoder = needed.decoder(selected, filter);
        }
        return decoder.decode(block);
      }

      @Override
      public List<Column> columns() {
        return decoder.columns();
      }

      @Override
      public int recordOf(int row) {
        return decoder.recordOf(row);
      }

      @Override
      public int badRecords() {
        return decoder.badRecords();
      }
    };
  }
}
