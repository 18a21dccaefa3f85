package io.github.inputformats.spark.write;

import io.github.inputformats.error.InputException;
import io.github.inputformats.spark.internal.PlanInputs;
import io.github.inputformats.storage.Storage;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.Locale;
import java.util.Objects;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;

/** An overwrite deletes its target before the query runs, so the query must not read from there. */
public final class OverwriteGuard {
  private OverwriteGuard() {}

  public static void check(String target, Dataset<?> query, Storage storage) {
    String deleted = canonical(target);
    for (String input : PlanInputs.of(query)) {
      String read = canonical(input.contains(":/") ? input : storage.qualify(input));
      if (read.startsWith(deleted) || deleted.startsWith(read)) {
        throw new InputException(
            "Cannot overwrite "
                + target
                + ": the query reads "
                + input
                + ", which overlaps it. Write to another path, then replace this one.");
      }
    }
  }

  /**
   * One spelling for each place, with local links followed and default ports left out. Ends in a
   * slash.
   */
  private static String canonical(String path) {
    URI uri = new Path(path).toUri();
    String place = uri.getPath();
    if ("file".equals(uri.getScheme())) {
      try {
        place = new File(place).getCanonicalPath();
      } catch (IOException e) {
        throw new InputException("Cannot tell where " + path + " leads: " + e, e);
      }
    }
    String host = Objects.requireNonNullElse(uri.getAuthority(), "").replaceFirst(":\\d+$", "");
    return (uri.getScheme() + "://" + host).toLowerCase(Locale.ROOT)
        + place
        + (place.endsWith("/") ? "" : "/");
  }
}
