package io.github.inputformats.internal.format.variablelength;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.format.common.SingleColumn;
import io.github.inputformats.internal.format.edge.BinaryEdges;
import io.github.inputformats.internal.format.frame.BlockDescriptors;
import io.github.inputformats.internal.format.frame.FortranMarkers;
import io.github.inputformats.internal.format.frame.FrameParser;
import io.github.inputformats.internal.format.frame.RecordDescriptors;
import io.github.inputformats.internal.format.frame.TensorFlowRecords;
import io.github.inputformats.internal.format.frame.VarintLengths;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat.NamedFraming;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.decode.LayoutDecoding;
import io.github.inputformats.internal.layout.field.Endian;
import io.github.inputformats.internal.layout.field.Expression;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.ResolvedFormat;
import io.github.inputformats.internal.scan.ScanNeeds;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The options of {@code variablelength}, resolved.
 *
 * @param kind null if {@code length} gives the records' lengths
 * @param prefix the layout of the bytes before each record, if {@code length} is set
 * @param schema of the records without their prefix; null if they are bytes and have no prefix
 * @param header the bytes before the records, in the file at hand
 */
public record VariableLengthSettings(
    @Nullable NamedFraming kind,
    @Nullable Expression<Field> length,
    @Nullable Layout prefix,
    Endian order,
    @Nullable RecordSchema schema,
    BinaryEdges edges,
    long header,
    int recordLimit,
    Compression compression,
    boolean allowsExtra,
    boolean dropsPartial)
    implements ResolvedFormat {

  FrameParser frameParser() {
    if (kind == null) {
      return new ComputedLengths(
          requireNonNull(length), prefix == null ? 0 : prefix.width(), requireNonNull(schema));
    }
    return switch (kind) {
      case RDW -> new RecordDescriptors();
      case BDW -> new BlockDescriptors();
      case FORTRAN -> new FortranMarkers(order);
      case TFRECORD -> new TensorFlowRecords();
      case VARINT -> new VarintLengths();
      case LAYOUT -> new LayoutEnds(requireNonNull(schema));
    };
  }

  /**
   * The schema of all the columns. Offsets count from the record's start, so those of the prefix
   * are negative.
   */
  public Optional<RecordSchema> columns() {
    return Optional.ofNullable(schema).map(own -> own.with(behind(prefix, own.layout())));
  }

  /**
   * The largest frame that a read would accept. If extra bytes fail the read, no record can be
   * longer than the layout. This tighter limit lets a proof rule out false descriptors that repeat
   * in records of equal length.
   */
  long largestFrame() {
    boolean bounded = schema != null && !allowsExtra && schema.mode() == RecordSchema.Mode.FAILFAST;
    return frameParser()
        .largest(
            bounded
                ? (int) Math.min(recordLimit, requireNonNull(schema).layout().largestRecord())
                : recordLimit);
  }

  static Layout behind(@Nullable Layout prefix, Layout layout) {
    if (prefix == null) {
      return layout;
    }
    Group own = layout.root();
    List<Field> leading =
        prefix.root().stored().stream().map(field -> field.movedBy(-prefix.width())).toList();
    List<Field> columns =
        Stream.concat(
                leading.stream().filter(field -> !field.name().isEmpty()), own.fields().stream())
            .toList();
    List<Field> checked =
        Stream.concat(leading.stream().filter(Field::isAlwaysChecked), own.stored().stream())
            .toList();
    return new Layout(
        new Group(own.width(), own.leastWidth(), own.varies(), own.anchors(), columns, checked),
        false);
  }

  @Override
  public Framing framing(ScanNeeds needs) {
    return edges.framing(
        new VariableLengthFraming(this, needs),
        found -> new VariableLengthFraming(behindHeader(found.headerBytes()), needs),
        compression,
        false);
  }

  private VariableLengthSettings behindHeader(long bytes) {
    return new VariableLengthSettings(
        kind,
        length,
        prefix,
        order,
        schema,
        edges,
        bytes,
        recordLimit,
        compression,
        allowsExtra,
        dropsPartial);
  }

  long footer() {
    return edges.footerBytes();
  }

  @Override
  public Decoding decoding() {
    return edges.around(
        columns().<Decoding>map(all -> decodingOf(all, allowsExtra)).orElse(SingleColumn.BYTES));
  }

  /** The decoding of records that may be shorter or longer than their layout. */
  public static LayoutDecoding decodingOf(RecordSchema schema, boolean allowsExtra) {
    return new LayoutDecoding(
        schema, schema.charset(), () -> new Payloads(schema.layout(), allowsExtra));
  }
}
