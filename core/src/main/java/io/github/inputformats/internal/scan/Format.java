package io.github.inputformats.internal.scan;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.archive.Entries;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** A file format: the options that it takes, and what they resolve to. It has no state. */
public interface Format {
  /**
   * What a format may look at, beyond its options.
   *
   * @param declared the columns of a schema that the user gave. For a table with no files yet, they
   *     are the only source of types
   */
  record Inputs(List<SourceFile> files, Storage storage, StructOf declared) {
    public Inputs(List<SourceFile> files, Storage storage) {
      this(files, storage, StructOf.of());
    }

    /**
     * The result of {@code look} on the first file or archive entry that can be read. Those whose
     * failure the ignore options allow are skipped.
     */
    public <T> Optional<T> first(ReadSettings settings, Look<T> look) {
      for (SourceFile file : files) {
        Optional<T> found =
            unlessIgnored(settings, file, listed -> firstEntry(settings, listed, look));
        if (found.isPresent()) {
          return found;
        }
      }
      return Optional.empty();
    }

    private <T> Optional<T> firstEntry(ReadSettings settings, SourceFile file, Look<T> look)
        throws IOException {
      try (Entries entries = settings.archives().entries(file, storage)) {
        for (SourceFile entry = entries.next(); entry != null; entry = entries.next()) {
          Optional<T> found = unlessIgnored(settings, entry, each -> Optional.of(look.at(each)));
          if (found.isPresent()) {
            return found;
          }
        }
      }
      return Optional.empty();
    }

    private static <T> Optional<T> unlessIgnored(
        ReadSettings settings, SourceFile file, Look<Optional<T>> look) {
      try {
        return look.at(file);
      } catch (IOException e) {
        throw new InputException("Could not read " + file.path() + ": " + e, e);
      } catch (InputException e) {
        if (!settings.ignores(e)) {
          throw e;
        }
        return Optional.empty();
      }
    }
  }

  /** Reads something from the start of a file. */
  interface Look<T> {
    T at(SourceFile file) throws IOException;
  }

  List<Option<?>> options();

  /** Checks the options against each other and makes typed values, which all later code uses. */
  ResolvedFormat resolve(Options options, Inputs inputs);

  /** Whether blocks carry each record's number in its file. */
  default boolean numbersRecords() {
    return false;
  }

  /** Whether a MapFile directory counts as one file. */
  default boolean readsMapFiles() {
    return false;
  }

  /** Whether each file is one record. */
  default boolean readsWholeFiles() {
    return false;
  }
}
