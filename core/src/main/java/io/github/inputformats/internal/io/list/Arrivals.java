package io.github.inputformats.internal.io.list;

import io.github.inputformats.internal.io.Parallel;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.fs.PathStatus;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.option.Options;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/**
 * The files that a streaming query has found, filtered by the rules that {@link FileLister} applies
 * to a listing.
 */
public final class Arrivals {
  private final Storage storage;
  private final FolderRules folders;
  private final HiddenNames hidden;

  public Arrivals(Storage storage, Options options, boolean mapFiles) {
    this.storage = storage;
    hidden = HiddenNames.of(options);
    folders = new FolderRules(options.find(FileLister.RECURSIVE), mapFiles);
  }

  /**
   * The listing of these files, which lie at or below what the path or glob {@code given} names.
   */
  public Listing list(String given, List<String> paths) {
    int depth = new Path(storage.qualify(given)).depth();
    Map<String, List<SourceFile>> byRoot = new LinkedHashMap<>();
    for (SourceFile file : Parallel.map(paths, this::status)) {
      Path root = file.hadoopPath();
      List<Path> below = new ArrayList<>();
      for (; root.depth() > depth; root = root.getParent()) {
        below.add(0, root);
      }
      add(file, below, byRoot.computeIfAbsent(root.toString(), key -> new ArrayList<>()));
    }
    return new Listing(
        byRoot.entrySet().stream()
            .map(root -> new Listing.Root(root.getKey(), root.getValue(), false))
            .toList());
  }

  /** The file's status. A file that has since been deleted is left for its task to report. */
  private SourceFile status(String path) {
    return Globs.find(storage.backend(path), path)
        .orElseGet(() -> PathStatus.ofMissing(path))
        .use();
  }

  private void add(SourceFile file, List<Path> below, List<SourceFile> files) {
    boolean inMapFile = isInMapFile(file);
    if ((inMapFile && !file.name().equals(FolderRules.MAP_FILE_DATA))
        || below.stream().map(Path::getName).anyMatch(hidden::hides)) {
      return;
    }
    List<Path> around = below.subList(0, Math.max(0, below.size() - (inMapFile ? 2 : 1)));
    if (around.stream().map(Path::getName).noneMatch(folders::skips)) {
      FolderRules.add(
          file,
          around.stream()
              .filter(folder -> folders.isUndecided(folder.getName()))
              .map(Path::toString)
              .findFirst()
              .orElse(null),
          files);
    }
  }

  /** Whether the file is in a MapFile. A batch may lack some parts, so the folder is listed. */
  private boolean isInMapFile(SourceFile file) {
    return folders.mapFiles()
        && !file.wasMissing()
        && FolderRules.MAP_FILE_PARTS.contains(file.name())
        && folders.isMapFile(
            new FolderReader()
                .list(storage.backend(file.path()), file.directory(), name -> !hidden.hides(name)));
  }
}
