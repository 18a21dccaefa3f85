package io.github.inputformats.record;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.ArrayOf;
import io.github.inputformats.internal.column.ColumnType.Scalar;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.column.Times;
import io.github.inputformats.internal.format.record.SingleRecords;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.encode.Counts;
import io.github.inputformats.internal.layout.encode.RecordEncoder;
import io.github.inputformats.internal.layout.encode.value.Values;
import io.github.inputformats.internal.option.Options;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.jspecify.annotations.Nullable;

/**
 * Decodes and encodes single records of a layout or a copybook, with no Spark. One instance serves
 * one thread.
 *
 * <p>A record is a map from its fields' names to their values, in order. A struct is such a map
 * too, and an array is a list. A single value is a Long, BigDecimal, Float, Double, Boolean,
 * String, byte array, LocalDate, LocalDateTime or Instant, or null.
 */
public final class RecordCodec {
  private final StructOf columns;
  private final SingleRecords records;
  private final SingleRecords.Decoder decoder;
  private final Set<String> counts;

  /** By the counts that a record leaves out. */
  private final Map<Set<String>, RecordEncoder> encoders = new HashMap<>();

  /**
   * Takes the options of a layout or a copybook. Any file that they name is read now, through
   * {@code conf}.
   */
  public RecordCodec(Map<String, String> options, Configuration conf) {
    try (Storage storage = new Storage(conf)) {
      records =
          SingleRecords.of(
              Options.parse(options, SingleRecords.WRITE_OPTIONS), false, "RecordCodec", storage);
    }
    if (records.schema().has(RecordSchema.Rule.FLATTENS)) {
      throw new InputException("RecordCodec gives a struct as a map, and takes no flatten.");
    }
    columns = records.columns();
    decoder = records.decoder();
    counts = Counts.names(records.schema().layout().root());
  }

  /** Decodes a whole array as one record. Under PERMISSIVE, the last entry is {@code _errors}. */
  public Map<String, @Nullable Object> decode(byte[] record) {
    return decode(record, record.length);
  }

  /** Decodes the record in a BytesWritable, such as a value from an InputFormat. */
  public Map<String, @Nullable Object> decode(BytesWritable record) {
    return decode(record.getBytes(), record.getLength());
  }

  private Map<String, @Nullable Object> decode(byte[] bytes, int length) {
    decoder.decode(bytes, 0, length);
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    for (int i = 0; i < columns.members().size(); i++) {
      values.put(columns.members().get(i).name(), decoder.values().get(i).value(0));
    }
    return values;
  }

  /**
   * The bytes of a record. A count with no entry is filled in, and any other such field is null.
   * Any kind of number will do for a number.
   */
  public byte[] encode(Map<String, ?> record) {
    Set<String> lacking = new HashSet<>(counts);
    removeGiven(record, "", lacking);
    StructOf fields = Counts.without(records.schema().layout().root().columnType(), lacking);
    RecordEncoder encoder =
        encoders.computeIfAbsent(
            lacking,
            any ->
                new RecordEncoder(records.schema(), records.ending(), records.mostBytes(), fields));
    byte[] bytes =
        records.redact().around(() -> encoder.encode(Values.of(members(record, fields, ""))));
    return records.length() > 0 ? Arrays.copyOf(bytes, records.length()) : bytes;
  }

  private static void removeGiven(@Nullable Object value, String prefix, Set<String> names) {
    if (value instanceof Map<?, ?> members && !names.isEmpty()) {
      members.forEach(
          (name, member) -> {
            names.remove(prefix + name);
            removeGiven(member, prefix + name + ".", names);
          });
    } else if (value instanceof List<?> elements) {
      elements.forEach(element -> removeGiven(element, prefix, names));
    }
  }

  private static List<@Nullable Object> members(Map<?, ?> given, StructOf struct, String prefix) {
    given.forEach(
        (name, value) -> {
          if (value != null && !struct.has(String.valueOf(name))) {
            throw new InputException(
                "The entry " + prefix + name + " has no field in the layout, so it would be lost.");
          }
        });
    return struct.members().stream()
        .<@Nullable Object>map(
            member -> checked(given.get(member.name()), member.type(), prefix + member.name()))
        .toList();
  }

  private static @Nullable Object checked(@Nullable Object value, ColumnType type, String name) {
    if (value instanceof Map<?, ?> members && type instanceof StructOf struct) {
      return members(members, struct, name + ".");
    }
    if (value instanceof List<?> elements && type instanceof ArrayOf array) {
      return elements.stream()
          .<@Nullable Object>map(element -> checked(element, array.element(), name))
          .toList();
    }
    if (value != null && !javaType(type).isInstance(value)) {
      throw new InputException(
          "Field %s holds %s, but its value is a %s."
              .formatted(name, type, value.getClass().getSimpleName()));
    }
    return value;
  }

  private static Class<?> javaType(ColumnType type) {
    if (!(type instanceof Scalar scalar)) {
      return type instanceof ColumnType.DecimalOf ? Number.class : Void.class;
    }
    return switch (scalar) {
      case STRING -> String.class;
      case BINARY -> byte[].class;
      case BOOLEAN -> Boolean.class;
      case DATE, TIMESTAMP, TIMESTAMP_NTZ, INTERVAL -> Times.value(type, 0).getClass();
      default -> Number.class;
    };
  }
}
