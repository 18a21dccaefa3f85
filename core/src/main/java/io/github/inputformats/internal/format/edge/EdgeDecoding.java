package io.github.inputformats.internal.format.edge;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.match.Condition;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.ColumnTest;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.RowShape;
import io.github.inputformats.internal.scan.TreeFinder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Adds {@code _header} and {@code _footer} to a format's columns. Each is decoded once a file. */
public record EdgeDecoding(
    Decoding records, Edges edges, Function<RecordSchema, Decoding> decodings) implements Decoding {
  @Override
  public RowShape shape() {
    RowShape own = records.shape();
    // If the records have their own field named _header or _footer, the hidden column of that name
    // is left out.
    return own.withPerFile(
        new StructOf(
            edges.columns().members().stream()
                .filter(edge -> !own.columns().has(edge.name()))
                .toList()));
  }

  @Override
  public BlockDecoder decoder(StructOf selected, Condition<ColumnTest> filter) {
    StructOf perFile = shape().perFile();
    StructOf own =
        new StructOf(
            selected.members().stream().filter(member -> !perFile.has(member.name())).toList());
    BlockDecoder decoder = records.decoder(own, filter);
    return own.equals(selected) ? decoder : new EdgeDecoder(this, decoder, selected, perFile);
  }

  @Override
  public Optional<TreeFinder> treeFinder() {
    return records.treeFinder();
  }

  private record Edge(String name, BlockDecoder decoder, Column column) {}

  private static final class EdgeDecoder implements BlockDecoder {
    private final BlockDecoder records;
    private final List<Edge> edges = new ArrayList<>();
    private final List<Column> columns = new ArrayList<>();
    private int slice = -1;

    /**
     * How many rows of the header and footer columns are already filled with this file's values.
     */
    private int filled;

    EdgeDecoder(EdgeDecoding decoding, BlockDecoder records, StructOf selected, StructOf perFile) {
      this.records = records;
      Iterator<Column> decoded = records.columns().iterator();
      for (StructMember member : selected.members()) {
        if (perFile.has(member.name())) {
          RecordSchema schema = requireNonNull(decoding.edges().schemas().get(member.name()));
          BlockDecoder decoder =
              decoding.decodings().apply(schema).decoder((StructOf) member.type());
          columns.add(new Column(member.type(), decoder.columns()));
          edges.add(new Edge(member.name(), decoder, columns.get(columns.size() - 1)));
        } else {
          columns.add(decoded.next());
        }
      }
    }

    @Override
    public List<Column> columns() {
      return columns;
    }

    @Override
    public int decode(RecordBlock block) {
      int rows = records.decode(block);
      if (slice != block.sliceNumber()) {
        slice = block.sliceNumber();
        filled = 0;
        Map<String, RecordBlock> stored = block.plan().edges();
        edges.forEach(edge -> edge.decoder().decode(requireNonNull(stored.get(edge.name()))));
      }
      if (rows > filled) {
        int[] fromFirst = new int[rows];
        edges.forEach(edge -> edge.column().repeat(fromFirst, rows));
        filled = rows;
      }
      return rows;
    }

    @Override
    public int recordOf(int row) {
      return records.recordOf(row);
    }

    @Override
    public int badRecords() {
      return records.badRecords();
    }
  }
}
