package io.github.inputformats.internal.io.archive;

import io.github.inputformats.internal.io.list.HiddenNames;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.GlobPattern;
import org.jspecify.annotations.Nullable;

/** Tells which of an archive's entries a read wants. */
final class EntryFilter implements Predicate<String> {
  /** The files that Parquet's committer leaves. Folders of these names may hold anything. */
  private static final Pattern SUMMARY = Pattern.compile("(?s)(.*/)?_(common_)?metadata");

  private final @Nullable GlobPattern glob;
  private final List<String> globNames;

  EntryFilter(@Nullable String entryGlob) {
    glob = entryGlob == null ? null : Archives.FILTER.parser().apply(entryGlob);
    globNames = entryGlob == null ? List.of() : List.of(entryGlob.split("/", -1));
  }

  @Override
  public boolean test(String path) {
    return Arrays.stream(path.split("/", -1)).noneMatch(this::isHidden)
        && (glob != null || !SUMMARY.matcher(path).matches())
        && (glob == null
            || glob.matches(path)
            || glob.matches(path.substring(path.lastIndexOf('/') + 1)));
  }

  /**
   * Whether a name is hidden from the read. As in a shell, a name with a leading dot is read only
   * if a part of the glob starts with a dot. A marker such as _SUCCESS is read only if the glob
   * names it exactly.
   */
  private boolean isHidden(String name) {
    if (name.startsWith(".")) {
      return !name.equals(".")
          && !name.equals("..")
          && globNames.stream().noneMatch(part -> part.matches("\\.[^.].*"));
    }
    return HiddenNames.MARKER.matcher(name).matches() && !globNames.contains(name);
  }
}
