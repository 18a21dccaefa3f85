package io.github.inputformats.internal.format.fixedlength;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.internal.redact.StoredValues;
import io.github.inputformats.internal.scan.slice.RecordGrid;
import io.github.inputformats.internal.symptom.Symptom;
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
    /** Any one or two bytes, which leaves room for dBase's final 0x1A or a line end. */
    TWO_BYTES,
    ANYTHING
  }

  static final long UNCOUNTED = Long.MAX_VALUE;

  public long body(long size) {
    return size - header - footer;
  }

  boolean isCounted() {
    return records != UNCOUNTED;
  }

  public RecordGrid grid(long size) {
    return new RecordGrid(header, length, Math.min(records, Math.max(0, body(size)) / length));
  }

  public boolean fits(long size) {
    long body = body(size);
    if (body < 0) {
      return false;
    }
    if (length == 0) {
      return body == 0;
    }
    if (!isCounted()) {
      return body % length == 0;
    }
    return switch (rest) {
      case NOTHING -> body / length == records && body % length == 0;
      case TWO_BYTES -> body / length == records && body % length <= 2;
      case ANYTHING -> body / length >= records;
    };
  }

  /** The error for a size that does not fit the count. */
  public CorruptFileException miscount(String path, long size) {
    long body = Math.max(0, body(size));
    long held = length == 0 ? records : body / length;
    long over = body - held * length;
    String problem =
        "it should have %s records of %s bytes from offset %s on, but has %s%s."
            .formatted(
                StoredValues.mark(records),
                length,
                header,
                held,
                over == 0 ? "" : " and " + over + " bytes more");
    if (records > 1 && body > 0 && body % records == 0) {
      return new CorruptFileException(
          new Symptom(
              path,
              problem,
              "Its size fits that many records of %s bytes, so check the layout's fields and the count."
                  .formatted(body / records),
              ""));
    }
    if (held < records) {
      return new CorruptFileException(
          new Symptom(path, problem, "The file is cut, or its count or headerBytes is wrong.", ""));
    }
    String lastResort =
        rest == Rest.TWO_BYTES
            ? "If what follows the counted records is no records, as in a LAS file, extraBytes=ignore leaves it out."
            : "";
    return new CorruptFileException(
        new Symptom(
            path, problem + " Other data was added to it, or its count is wrong.", "", lastResort));
  }

  /** The error for a size that leaves bytes over. */
  CorruptFileException misfit(String path, long size, boolean isDecompressed) {
    long body = body(size);
    String bytes =
        "its %s%s bytes%s"
            .formatted(
                size,
                isDecompressed ? " decompressed" : "",
                header + footer == 0
                    ? ""
                    : ", less a header of %s and a footer of %s,".formatted(header, footer));
    if (body < 0) {
      return CorruptFileException.orMisread(
          path,
          bytes + " leave nothing. The file is cut, or headerBytes or footerBytes is too large.");
    }
    long over = body % length;
    return new CorruptFileException(
        new Symptom(
            path,
            "%s are %s records of length %s and %s %s left over."
                .formatted(bytes, body / length, length, over, over == 1 ? "byte" : "bytes"),
            "",
            ""));
  }
}
