package io.github.inputformats.internal.io;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A file's last bytes, which a plan reads once and sends to each task that reads a part of it. */
@SuppressWarnings("ArrayRecordComponent") // It is compared by its contents.
public record KeptEnd(byte[] bytes) implements Serializable {
  public static final KeptEnd NONE = new KeptEnd(new byte[0]);

  boolean holdsLast(long count) {
    return count > 0 && count <= bytes.length;
  }

  InputStream last(long count) {
    return new ByteArrayInputStream(bytes, bytes.length - (int) count, (int) count);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof KeptEnd that && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }
}
