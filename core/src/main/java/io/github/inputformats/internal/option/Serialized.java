package io.github.inputformats.internal.option;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Base64;
import org.apache.hadoop.conf.Configuration;

/**
 * Carries resolved settings to tasks, where Hadoop and Spark pass only strings. So a task never has
 * to parse an option, a layout or a copybook again.
 */
public final class Serialized {
  public static final String KEY = Options.JOB_PREFIX + "resolved";

  /** The text may pass through a map that users can also set, so only plain values are restored. */
  private static final ObjectInputFilter PLAIN_VALUES =
      ObjectInputFilter.Config.createFilter(
          "io.github.inputformats.**;java.lang.*;java.util.*;java.math.*;java.time.*;!*");

  private Serialized() {}

  public static String encode(Serializable value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }

  public static <T> T decode(String text, Class<T> type) {
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(text)))) {
      in.setObjectInputFilter(PLAIN_VALUES);
      return type.cast(in.readObject());
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("The driver and this task do not run the same jar", e);
    }
  }

  public static <T> T from(Configuration conf, Class<T> type) {
    return decode(conf.getRaw(KEY), type);
  }
}
