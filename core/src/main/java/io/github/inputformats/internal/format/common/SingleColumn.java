package io.github.inputformats.internal.format.common;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.ColumnTest;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.RowShape;
import io.github.inputformats.internal.scan.TreeFinder;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The decoding of records that are one value each. */
public record SingleColumn(String name, ColumnType type, Supplier<Filler> fillers)
    implements Decoding {
  /** One binary column that holds each record's bytes unchanged. */
  public static final SingleColumn BYTES =
      new SingleColumn("value", ColumnType.Scalar.BINARY, () -> SingleColumn::pointAtSpans);

  /** Fills the column with a block's records. One instance serves one task. */
  public interface Filler {
    void fill(RecordBlock block, Column column);
  }

  /** Points a column at every span of a block. */
  public static void pointAtSpans(RecordBlock block, Column column) {
    int spans = block.count() * block.spans();
    column.reset(spans);
    column.bytes = block.bytes();
    System.arraycopy(block.starts(), 0, column.starts, 0, spans);
    System.arraycopy(block.ends(), 0, column.ends, 0, spans);
  }

  @Override
  public RowShape shape() {
    return RowShape.plain(StructOf.of(new StructMember(name, type)), Set.of(name));
  }

  @Override
  public Optional<TreeFinder> treeFinder() {
    return Optional.empty();
  }

  @Override
  public BlockDecoder decoder(StructOf selected, Condition<ColumnTest> filter) {
    Column column =
        new Column(
            type,
            type instanceof ColumnType.ArrayOf array
                ? List.of(new Column(array.element()))
                : List.of());
    List<Column> columns = selected.has(name) ? List.of(column) : List.of();
    Filler filler = fillers.get();
    return new FillingDecoder(columns, block -> filler.fill(block, column));
  }
}
