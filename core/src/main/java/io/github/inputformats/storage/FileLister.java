package io.github.inputformats.storage;

import io.github.inputformats.error.InputException;
import io.github.inputformats.option.Option;
import io.github.inputformats.option.Options;
import io.github.inputformats.storage.Listing.Root;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.fs.GlobPattern;

/** Lists a read's files: one call a directory, many directories at once, and none per file. */
public final class FileLister {
  public static final Option<Boolean> RECURSIVE =
      Option.flag(
              "recursiveFileLookup",
              "true reads subdirectories, with no partition columns; false skips them")
          .alias("mapreduce.input.fileinputformat.input.dir.recursive");
  public static final Option<GlobPattern> NAME_FILTER =
      Option.of(
          "pathGlobFilter",
          "reads only the files whose name matches this glob",
          glob -> {
            try {
              return Globs.compile(glob);
            } catch (InputException e) {
              throw new IllegalArgumentException("a valid glob, such as *.dat", e);
            }
          });
  public static final List<Option<?>> OPTIONS = List.of(RECURSIVE, NAME_FILTER);

  static final int THREADS = 32;

  private record Visit(int root, String directory, boolean named) {}

  private final Storage storage;
  private final Optional<Boolean> recursive;
  private final Optional<GlobPattern> nameFilter;
  private final boolean mapFiles;

  /** With {@code mapFiles}, a directory of {@code data} and {@code index} counts as one file. */
  public FileLister(Storage storage, Options options, boolean mapFiles) {
    this.storage = storage;
    this.recursive = options.find(RECURSIVE);
    this.nameFilter = options.find(NAME_FILTER);
    this.mapFiles = mapFiles;
  }

  public static boolean isGlob(String path) {
    return path.chars().anyMatch(c -> "*?[{\\".indexOf(c) >= 0);
  }

  /** Whether a path, taken literally, exists. */
  public static boolean exists(Storage storage, String given) {
    String path = storage.qualify(given);
    try {
      return Globs.existing(storage.backend(path), path).isPresent();
    } catch (IOException e) {
      throw StoredStream.failure(path, 0, e);
    }
  }

  public Listing list(List<String> paths) {
    List<Entry> roots =
        Parallel.map(paths, THREADS, path -> Globs.resolve(storage, path)).stream()
            .flatMap(List::stream)
            .toList();
    List<List<SourceFile>> found = new ArrayList<>();
    List<Visit> level = new ArrayList<>();
    for (Entry root : roots) {
      if (root.directory()) {
        level.add(new Visit(found.size(), root.file().path(), true));
      }
      found.add(
          new ArrayList<>(
              !root.directory() && passes(root.file().name()) ? List.of(root.file()) : List.of()));
    }
    while (!level.isEmpty()) {
      List<List<Entry>> listed =
          Parallel.map(
              level,
              THREADS,
              visit ->
                  list(
                      storage.backend(visit.directory()),
                      visit.directory(),
                      name -> !isHidden(name)));
      List<Visit> next = new ArrayList<>();
      for (int i = 0; i < level.size(); i++) {
        sortOut(level.get(i), listed.get(i), found.get(level.get(i).root()), next);
      }
      level = next;
    }
    List<Root> result = new ArrayList<>();
    for (int i = 0; i < roots.size(); i++) {
      found.get(i).sort(Comparator.comparing(SourceFile::path));
      result.add(new Root(roots.get(i).file().path(), found.get(i)));
    }
    return new Listing(result);
  }

  private void sortOut(Visit visit, List<Entry> entries, List<SourceFile> files, List<Visit> next) {
    String name = Entry.ofDirectory(visit.directory()).file().name();
    if (mapFiles
        && file(entries, "index").isPresent()
        && file(entries, "data").isPresent()
        && entries.size() == (file(entries, "bloom").isPresent() ? 3 : 2)) {
      file(entries, "data").filter(data -> passes(name)).ifPresent(files::add);
      return;
    }
    if (!visit.named() && !entersSubdirectory(visit.directory(), name)) {
      return;
    }
    for (Entry entry : entries) {
      SourceFile file = entry.file();
      if (!entry.directory()) {
        if (passes(file.name())) {
          files.add(file);
        }
      } else if (mapFiles || entersSubdirectory(file.path(), file.name())) {
        next.add(new Visit(visit.root(), file.path(), false));
      }
    }
  }

  private boolean entersSubdirectory(String path, String name) {
    return name.contains("=")
        || recursive.orElseThrow(
            () ->
                new InputException(
                    path
                        + " is a subdirectory. Set recursiveFileLookup to true to read its files, or to false to leave them out."));
  }

  private boolean passes(String name) {
    return nameFilter.isEmpty() || nameFilter.get().matches(name);
  }

  private static Optional<SourceFile> file(List<Entry> entries, String name) {
    return entries.stream()
        .filter(entry -> !entry.directory() && entry.file().name().equals(name))
        .map(Entry::file)
        .findFirst();
  }

  static boolean isHidden(String name) {
    return name.startsWith(".")
        || (name.startsWith("_") && !name.contains("="))
        || name.endsWith("._COPYING_");
  }

  static List<Entry> list(Backend backend, String directory, Predicate<String> wanted) {
    try {
      return backend.list(directory, wanted);
    } catch (IOException e) {
      throw new InputException("Could not list " + directory + ": " + e, e);
    }
  }
}
