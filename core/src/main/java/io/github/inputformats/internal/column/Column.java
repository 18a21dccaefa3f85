package io.github.inputformats.internal.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One column of one block, reused for the next. Decoders fill the arrays in tight loops, so they
 * are fields. One class serves every type, which keeps the calls in Spark's generated loop
 * monomorphic.
 */
public final class Column {
  private static final int[] NO_INTS = {};

  /**
   * The longest buffer that {@link #giveAwayBytes} gives away. Each such buffer must be replaced,
   * and a longer one is often mostly padding, so copying its values costs less.
   */
  private static final int LONGEST_GIVEN_BUFFER = 128;

  /**
   * Integers, booleans as 0 or 1, the raw bits of floats, and unscaled decimals, unless they are
   * read in place.
   */
  public long[] numbers = {};

  /**
   * The array that {@link #starts} and {@link #ends} point into, for text and binary values. Text
   * is UTF-8.
   */
  public byte[] bytes = {};

  /** Whether {@link #bytes} is one value that will not be overwritten, and so needs no copy. */
  public boolean bytesAreFinal;

  /**
   * Where each value starts in {@link #bytes}. In a column of arrays, it is the slot of the first
   * element in the child column.
   */
  public int[] starts = NO_INTS;

  public int[] ends = NO_INTS;

  private final ColumnType type;
  private final List<Column> children;
  private boolean[] nulls = {};
  private boolean hasNulls;
  private @Nullable BigInteger @Nullable [] wide;
  private int capacity;

  /** The column's own array for converted text. Other values point into their block. */
  private byte[] buffer = {};

  private boolean bufferIsGivenAway;

  private boolean inPlace;
  private int[] places = NO_INTS;
  private int placeOffset;
  private boolean reversed;

  public Column(ColumnType type) {
    this(type, List.of());
  }

  public Column(ColumnType type, List<Column> children) {
    this.type = type;
    this.children = children;
  }

  public ColumnType type() {
    return type;
  }

  public List<Column> children() {
    return children;
  }

  /** Makes room for this many slots, none of them null. */
  public void reset(int slots) {
    if (slots > capacity) {
      capacity = slots + Math.min(slots / 4, 1024);
      if (hasRanges()) {
        starts = new int[capacity];
        ends = new int[capacity];
      } else if (!(type instanceof ColumnType.StructOf)) {
        numbers = new long[capacity];
      }
    }
    hasNulls = false;
    wide = null;
  }

  /**
   * An array of at least this length for converted text. It keeps the buffer's contents, unless
   * {@link #giveAwayBytes} gave the buffer away.
   */
  public byte[] buffer(long needed) {
    if (needed > buffer.length) {
      buffer = Words.grown(buffer, needed);
    } else if (bufferIsGivenAway) {
      buffer = new byte[(int) needed];
    }
    bufferIsGivenAway = false;
    return buffer;
  }

  /**
   * Promises never to overwrite {@link #bytes}, so that values can outlive their block with no
   * copy. Returns false, and promises nothing, if that array is long or not the column's own.
   */
  public boolean giveAwayBytes() {
    boolean canGive = bytes == buffer && buffer.length <= LONGEST_GIVEN_BUFFER;
    bufferIsGivenAway |= canGive;
    return canGive;
  }

  /** Makes this a column of numbers that lie at {@code offset} from each of {@code records}. */
  public void readInPlace(byte[] block, int[] records, int offset, boolean bigEndian) {
    inPlace = true;
    bytes = block;
    places = records;
    placeOffset = offset;
    reversed = bigEndian;
  }

  /** An int, or a float's bits. */
  public int int32(int slot) {
    if (!inPlace) {
      return (int) numbers[slot];
    }
    int stored = Words.getInt(bytes, places[slot] + placeOffset);
    return reversed ? Integer.reverseBytes(stored) : stored;
  }

  /** A long, or a double's bits. */
  public long int64(int slot) {
    if (!inPlace) {
      return numbers[slot];
    }
    long stored = Words.get(bytes, places[slot] + placeOffset);
    return reversed ? Long.reverseBytes(stored) : stored;
  }

  /** An integer or an unscaled decimal that is not {@linkplain #isWide wide}. */
  public long digits(int slot) {
    return type == ColumnType.Scalar.INT ? int32(slot) : int64(slot);
  }

  /** A float or a double. */
  public double real(int slot) {
    return type == ColumnType.Scalar.FLOAT
        ? Float.intBitsToFloat(int32(slot))
        : Double.longBitsToDouble(int64(slot));
  }

  public void setNull(int slot) {
    if (!hasNulls) {
      if (nulls.length < capacity) {
        nulls = new boolean[capacity];
      } else {
        Arrays.fill(nulls, false);
      }
      hasNulls = true;
    }
    nulls[slot] = true;
  }

  public boolean hasNulls() {
    return hasNulls;
  }

  public int nullCount() {
    return hasNulls
        ? (int) IntStream.range(0, nulls.length).filter(slot -> nulls[slot]).count()
        : 0;
  }

  public boolean isNull(int slot) {
    return hasNulls && nulls[slot];
  }

  public void setUnscaled(int slot, BigInteger value) {
    if (value.bitLength() < Long.SIZE) {
      numbers[slot] = value.longValue();
      return;
    }
    if (wide == null) {
      wide = new BigInteger[capacity];
    }
    wide[slot] = value;
  }

  /** Whether a number is too large for {@link #numbers}. */
  public boolean isWide(int slot) {
    return wide != null && wide[slot] != null;
  }

  /**
   * Gives each of this many slots the value that the slot {@code sources[slot]} has now. No source
   * may lie after its slot. Arrays then share their elements.
   */
  public void repeat(int[] sources, int slots) {
    if (slots > capacity) {
      growKeepingValues(slots);
    }
    if (inPlace) {
      places = IntStream.range(0, slots).map(slot -> places[sources[slot]]).toArray();
    }
    for (int slot = slots - 1; slot >= 0; slot--) {
      copy(sources[slot], slot);
    }
    if (type instanceof ColumnType.StructOf) {
      children.forEach(member -> member.repeat(sources, slots));
    }
  }

  /** Takes the values of some slots of a column that is no struct. A negative slot gives null. */
  public void gather(Column from, int[] sources, int slots) {
    reset(slots);
    bytes = from.bytes;
    boolean hasRanges = hasRanges();
    boolean isShort = type == ColumnType.Scalar.INT || type == ColumnType.Scalar.FLOAT;
    for (int slot = 0; slot < slots; slot++) {
      int source = sources[slot];
      if (source < 0 || from.isNull(source)) {
        setNull(slot);
      } else if (hasRanges) {
        starts[slot] = from.starts[source];
        ends[slot] = from.ends[source];
      } else if (from.isWide(source)) {
        setUnscaled(slot, from.decimal(source).unscaledValue());
      } else {
        numbers[slot] = from.inPlace && isShort ? from.int32(source) : from.int64(source);
      }
    }
  }

  /** Moves the values of the slots {@code sources}, in ascending order, to the front. */
  public void keep(int[] sources, int slots) {
    for (int slot = 0; slot < slots; slot++) {
      copy(sources[slot], slot);
    }
    if (hasNulls) {
      Arrays.fill(nulls, slots, nulls.length, false);
    }
  }

  private void copy(int source, int slot) {
    if (numbers.length > 0) {
      numbers[slot] = numbers[source];
    }
    if (starts.length > 0) {
      starts[slot] = starts[source];
      ends[slot] = ends[source];
    }
    if (hasNulls) {
      nulls[slot] = nulls[source];
    }
    if (wide != null) {
      wide[slot] = wide[source];
    }
  }

  private void growKeepingValues(int slots) {
    capacity = slots;
    if (hasRanges()) {
      starts = Arrays.copyOf(starts, slots);
      ends = Arrays.copyOf(ends, slots);
    } else if (!(type instanceof ColumnType.StructOf)) {
      numbers = Arrays.copyOf(numbers, slots);
    }
    nulls = Arrays.copyOf(nulls, slots);
    wide = wide == null ? null : Arrays.copyOf(wide, slots);
  }

  private boolean hasRanges() {
    return type == ColumnType.Scalar.STRING
        || type == ColumnType.Scalar.BINARY
        || type instanceof ColumnType.ArrayOf;
  }

  /** An integer or decimal, of any size. */
  public BigDecimal decimal(int slot) {
    int scale = type instanceof ColumnType.DecimalOf decimal ? decimal.scale() : 0;
    BigInteger unscaled = wide == null ? null : wide[slot];
    return unscaled == null
        ? BigDecimal.valueOf(digits(slot), scale)
        : new BigDecimal(unscaled, scale);
  }

  public byte[] binary(int slot) {
    return bytesAreFinal ? bytes : Arrays.copyOfRange(bytes, starts[slot], ends[slot]);
  }

  /** The value as a plain Java object, with a struct as a map. It allocates: not for scans. */
  public @Nullable Object value(int slot) {
    if (isNull(slot)) {
      return null;
    }
    if (type instanceof ColumnType.ArrayOf) {
      return IntStream.range(starts[slot], ends[slot]).mapToObj(children.get(0)::value).toList();
    }
    if (type instanceof ColumnType.StructOf struct) {
      Map<String, @Nullable Object> members = new LinkedHashMap<>();
      for (int i = 0; i < children.size(); i++) {
        members.put(struct.members().get(i).name(), children.get(i).value(slot));
      }
      return members;
    }
    if (!(type instanceof ColumnType.Scalar scalar)) {
      return decimal(slot);
    }
    return switch (scalar) {
      case VOID -> null;
      case BOOLEAN -> numbers[slot] != 0;
      case TINYINT, SMALLINT, INT -> (long) int32(slot);
      case BIGINT -> int64(slot);
      case FLOAT -> Float.intBitsToFloat(int32(slot));
      case DOUBLE -> Double.longBitsToDouble(int64(slot));
      case STRING -> new String(bytes, starts[slot], ends[slot] - starts[slot], UTF_8);
      case BINARY -> binary(slot);
      case DATE, TIMESTAMP, TIMESTAMP_NTZ, INTERVAL -> Times.value(type, numbers[slot]);
    };
  }
}
