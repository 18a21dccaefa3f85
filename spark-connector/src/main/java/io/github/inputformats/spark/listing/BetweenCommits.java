package io.github.inputformats.spark.listing;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.io.Parallel;
import io.github.inputformats.internal.io.list.FileLister;
import io.github.inputformats.internal.io.list.Listing;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.spark.commit.CommitWatch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * Lists a read's paths so that it sees all of a commit or none of it.
 *
 * <p>Where a write is under way, it waits for any commit that has begun, and lists again. If both
 * listings have the same files, no commit can have been half done during the first.
 */
record BetweenCommits(Storage storage) {
  /** A folder that changes during every listing must still be readable. */
  private static final int MOST_LISTINGS = 5;

  Listing list(List<String> paths, Function<List<String>, Listing> lister) {
    List<String> outer = outerFoldersBeingWritten(paths);
    Listing listing = lister.apply(paths);
    for (int made = 1; made < MOST_LISTINGS; made++) {
      List<String> watched =
          Stream.concat(outer.stream(), listing.beingWritten().stream()).distinct().toList();
      if (watched.isEmpty()) {
        break;
      }
      watched.forEach(folder -> watch(folder).awaitBegunCommits());
      Listing earlier = listing;
      listing = lister.apply(paths);
      if (listing.paths().equals(earlier.paths())) {
        break;
      }
    }
    return listing;
  }

  /**
   * A write to a table keeps its files in the table's folder, which a read of a part never lists.
   */
  private List<String> outerFoldersBeingWritten(List<String> paths) {
    List<String> outer =
        paths.stream()
            .map(storage::qualify)
            .flatMap(path -> parentsOfPartitions(path).stream())
            .distinct()
            .filter(folder -> !FileLister.isGlob(folder))
            .toList();
    List<Boolean> isWritten = Parallel.map(outer, folder -> watch(folder).isBeingWritten());
    return IntStream.range(0, outer.size()).filter(isWritten::get).mapToObj(outer::get).toList();
  }

  private static List<String> parentsOfPartitions(String qualified) {
    List<String> parents = new ArrayList<>();
    for (Path path = new Path(qualified); !path.isRoot(); path = path.getParent()) {
      if (path.getName().contains("=")) {
        parents.add(path.getParent().toString());
      }
    }
    return parents;
  }

  private CommitWatch watch(String folder) {
    Path path = new Path(folder);
    try {
      return new CommitWatch(storage.fileSystem(path), path);
    } catch (IOException e) {
      throw new InputException("Could not list " + folder + ": " + e, e);
    }
  }
}
