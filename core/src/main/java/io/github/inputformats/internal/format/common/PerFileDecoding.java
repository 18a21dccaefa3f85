package io.github.inputformats.internal.format.common;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.ColumnTest;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.FilePlan;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.RowShape;
import io.github.inputformats.internal.scan.TreeFinder;
import java.util.List;
import java.util.Optional;

/**
 * Decodes each file as its own {@link FilePlan} says. Every file has the columns of {@code
 * typical}.
 */
public record PerFileDecoding(Decoding typical) implements Decoding {
  @Override
  public RowShape shape() {
    return typical.shape();
  }

  @Override
  public Optional<TreeFinder> treeFinder() {
    return typical.treeFinder();
  }

  @Override
  public BlockDecoder decoder(StructOf selected, Condition<ColumnTest> filter) {
    return new BlockDecoder() {
      private Decoding decoding = typical;
      private BlockDecoder decoder = typical.decoder(selected, filter);

      @Override
      public int decode(RecordBlock block) {
        Decoding needed = requireNonNull(block.plan().decoding());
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
