package io.github.inputformats.internal.format.common;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.RecordBlock;
import java.util.List;
import java.util.function.Consumer;

/** A decoder for which every record is a row. With no column selected, it only counts. */
public record FillingDecoder(List<Column> columns, Consumer<RecordBlock> fill)
    implements BlockDecoder {
  @Override
  public int decode(RecordBlock block) {
    if (!columns.isEmpty()) {
      fill.accept(block);
    }
    return block.count();
  }

  @Override
  public int recordOf(int row) {
    return row;
  }

  @Override
  public int badRecords() {
    return 0;
  }
}
