package io.github.inputformats.internal.format.fixedlength;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.internal.redact.StoredValues;
import io.github.inputformats.internal.scan.slice.RecordGrid;
import java.io.Serializable;

/**
 * A header, records of one length, and a footer. Sizes count decompressed bytes.
 *
 * @param records how many the file must have; {@link #UNCOUNTED} if its size alone tells
 * @param rest what may follow that many records
 */
public record FileShape(long header, int length, long footer, long records, Rest rest)
    implements Serializable {
  /** What may lie between the counted records and the footer. */
  public enum Rest {
    NOTHING,
    /**
     * Allows a few last bytes, such as dBase's final 0x1A. A whole extra record would mean that the
     * count is wrong.
     */
    LESS_THAN_A_RECORD,
    ANYTHING
  }

  static final long UNCOUNTED = Long.MAX_VALUE;

  long body(long size) {
    return size - header - footer;
  }

  boolean isCounted() {
    return records != UNCOUNTED;
  }

  public RecordGrid grid(long size) {
    return new RecordGrid(header, length, Math.min(records, Math.max(0, body(size)) / length));
  }

  /**
   * Whether a file of this size has this shape. An empty file always fits: it is taken to have no
   * header and no records.
   */
  public boolean fits(long size) {
    long body = body(size);
    if (size == 0 || body < 0) {
      return size == 0;
    }
    if (length == 0) {
      return body == 0;
    }
    if (!isCounted()) {
      return body % length == 0;
    }
    return switch (rest) {
      case NOTHING -> body / length == records && body % length == 0;
      case LESS_THAN_A_RECORD -> body / length == records;
      case ANYTHING -> body / length >= records;
    };
  }

  /** The error for a size that does not fit the count. */
  public CorruptFileException miscount(String path, long size) {
    long body = Math.max(0, body(size));
    long held = length == 0 ? records : body / length;
    long over = body - held * length;
    return new CorruptFileException(
        path,
        "it should have %s records of %s bytes from offset %s on, but has %s%s. %s"
            .formatted(
                StoredValues.mark(records),
                length,
                header,
                held,
                over == 0 ? "" : " and " + over + " bytes more",
                held < records
                    ? "The file is cut, or its count is wrong."
                    : "Other data was added to it, or its count is wrong." + remedy()));
  }

  private String remedy() {
    return rest == Rest.LESS_THAN_A_RECORD
        ? " If what follows the counted records is no records, as in a LAS file, set extraBytes=ignore. To read all of it as records, leave recordCount out."
        : "";
  }
}
