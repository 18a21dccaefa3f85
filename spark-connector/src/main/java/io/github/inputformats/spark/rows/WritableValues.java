package io.github.inputformats.spark.rows;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.spark.table.SparkTypes;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Converts keys and values to a column's type. A value that would overflow, be rounded or lose
 * characters is an error.
 */
final class WritableValues {
  /** Converts one value, or throws an IllegalArgumentException that says why it does not fit. */
  interface ValueConverter {
    @Nullable Object convert(@Nullable Object writable);
  }

  private interface Typed {
    @Nullable Object convert(Object plain, Object original);
  }

  private WritableValues() {}

  static ValueConverter to(DataType type) {
    Typed typed = typed(type);
    return writable -> {
      Object plain = WritableTypes.plain(writable);
      if (plain == null || writable == null) {
        return null;
      }
      Object converted = typed.convert(plain, writable);
      if (converted == null) {
        throw new IllegalArgumentException(
            "the %s %s is not a %s"
                .formatted(
                    writable.getClass().getName(),
                    Messages.quoteStored(writable.toString()),
                    type.catalogString()));
      }
      return converted;
    };
  }

  /** The conversion to this type, which gives null for a value that does not fit. */
  private static Typed typed(DataType type) {
    if (type instanceof ArrayType array) {
      ValueConverter element = to(array.elementType());
      return (plain, original) -> plain instanceof List<?> list ? all(list, element) : null;
    }
    if (type instanceof MapType map) {
      ValueConverter key = to(map.keyType());
      ValueConverter value = to(map.valueType());
      return (plain, original) ->
          plain instanceof Map<?, ?> entries
                  && entries.keySet().stream().allMatch(name -> WritableTypes.plain(name) != null)
              ? new ArrayBasedMapData(all(entries.keySet(), key), all(entries.values(), value))
              : null;
    }
    return switch (SparkTypes.writable(type)
        .orElseThrow(
            () ->
                new InputException(
                    "No Writable maps to "
                        + type.catalogString()
                        + ". Use a boolean, a number other than decimal, string, binary, or an array or map of them."))) {
      case VOID, DATE, TIMESTAMP, TIMESTAMP_NTZ, INTERVAL -> (plain, original) -> null;
      case BOOLEAN -> (plain, original) -> plain instanceof Boolean ? plain : null;
      case TINYINT -> whole(Number::byteValue);
      case SMALLINT -> whole(Number::shortValue);
      case INT -> whole(Number::intValue);
      case BIGINT -> whole(Number::longValue);
      case FLOAT -> (plain, original) -> plain instanceof Float ? plain : null;
      case DOUBLE ->
          (plain, original) ->
              plain instanceof Number number && !(plain instanceof Long)
                  ? (Object) number.doubleValue()
                  : null;
      case STRING ->
          (plain, original) -> {
            if (plain instanceof Text text) {
              return string(text);
            }
            return UTF8String.fromString((plain instanceof byte[] ? original : plain).toString());
          };
      case BINARY -> (plain, original) -> bytes(plain, original);
    };
  }

  private static GenericArrayData all(Collection<?> values, ValueConverter converter) {
    return new GenericArrayData(values.stream().map(converter::convert).toArray());
  }

  private static Typed whole(UnaryOperator<Number> narrow) {
    return (plain, original) -> {
      boolean isWhole =
          plain instanceof Long
              || plain instanceof Integer
              || plain instanceof Short
              || plain instanceof Byte;
      Number narrowed = isWhole ? narrow.apply((Number) plain) : null;
      return narrowed != null && narrowed.longValue() == ((Number) plain).longValue()
          ? narrowed
          : null;
    };
  }

  private static UTF8String string(Text text) {
    if (!Words.isAscii(text.getBytes(), 0, text.getLength())) {
      try {
        Text.decode(text.getBytes(), 0, text.getLength(), false);
      } catch (CharacterCodingException e) {
        throw new IllegalArgumentException(
            "the Text "
                + Messages.hex(text.getBytes(), 0, text.getLength())
                + " is not valid UTF-8",
            e);
      }
    }
    return UTF8String.fromBytes(text.getBytes(), 0, text.getLength());
  }

  /** The content of text and bytes; of any other Writable, its serialized form. */
  private static byte @Nullable [] bytes(Object plain, Object original) {
    if (plain instanceof BinaryComparable bytes) {
      return Arrays.copyOf(bytes.getBytes(), bytes.getLength());
    }
    if (plain instanceof byte[] bytes) {
      return bytes;
    }
    return original instanceof Writable writable ? WritableUtils.toByteArray(writable) : null;
  }
}
