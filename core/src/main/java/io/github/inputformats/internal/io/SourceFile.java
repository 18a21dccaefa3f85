package io.github.inputformats.internal.io;

import io.github.inputformats.error.InputException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file as it was listed.
 *
 * @param path qualified, as Hadoop prints it; a string, since a million Paths would fill the driver
 * @param checksummed whether a local file has Hadoop's {@code .crc} file beside it
 * @param placements where its parts are stored; known to the planner alone
 * @param version its ETag, on a store that has them; otherwise empty
 * @param member set if it is an entry of an archive
 */
public record SourceFile(
    String path,
    long length,
    long modificationTime,
    boolean checksummed,
    List<Placement> placements,
    String version,
    @Nullable Member member)
    implements Serializable {
  private static final long NEVER_MODIFIED = -1;

  public SourceFile(
      String path,
      long length,
      long modificationTime,
      boolean checksummed,
      List<Placement> placements) {
    this(path, length, modificationTime, checksummed, placements, "", null);
  }

  /**
   * A name with no file behind it, such as a broken link. Its length is given as 1, so that no
   * reader takes it for an empty file.
   */
  public static SourceFile missing(String path) {
    return new SourceFile(path, 1, NEVER_MODIFIED, false, List.of());
  }

  /** Whether it was gone already when it was listed. Its length then means nothing. */
  public boolean wasMissing() {
    return modificationTime == NEVER_MODIFIED && length == 1;
  }

  /** An entry of an archive, whose path is {@code archive!/entry}. */
  public static SourceFile of(Member member, long length) {
    SourceFile archive = member.archive();
    return new SourceFile(
        archive.path + "!/" + member.name(),
        length,
        archive.modificationTime,
        false,
        List.of(),
        "",
        member);
  }

  /** The file that the file system knows: this one, or its archive. */
  public SourceFile stored() {
    return member == null ? this : member.archive();
  }

  /** A range of a file, such as a block of HDFS, and the nodes that hold it. */
  public record Placement(long start, long length, List<Node> nodes) implements Serializable {}

  /** A storage node. */
  public record Node(String host, String rack) implements Serializable {}

  public Path hadoopPath() {
    return new Path(stored().path);
  }

  /**
   * The path encoded as a URI. Most need no encoding, and parsing one costs as much as a small
   * file.
   */
  public String uri() {
    String plain = stored().path;
    for (int i = 0; i < plain.length(); i++) {
      char c = plain.charAt(i);
      if (!Character.isLetterOrDigit(c) && "/.-_=:".indexOf(c) < 0) {
        return hadoopPath().toUri().toString();
      }
    }
    return plain;
  }

  /**
   * The URI as {@code input_file_name()} gives it. For a local file it starts with {@code
   * file:///}.
   */
  public String uriWithAuthority() {
    String uri = uri();
    return uri.startsWith("file:/") && !uri.startsWith("file://")
        ? "file://" + uri.substring("file:".length())
        : uri;
  }

  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  public String directory() {
    return stored().path.substring(0, stored().path.lastIndexOf('/') + 1);
  }

  /** The nodes that hold the middle of this range. */
  public List<Node> nodes(long start, long end) {
    long middle = start + (end - start) / 2;
    int low = 0;
    int high = placements.size() - 1;
    while (low < high) {
      int probe = (low + high + 1) >>> 1;
      if (placements.get(probe).start() <= middle) {
        low = probe;
      } else {
        high = probe - 1;
      }
    }
    return placements.isEmpty() ? List.of() : placements.get(low).nodes();
  }

  public InputException shrank() {
    return changed("shrank");
  }

  public InputException grew() {
    return changed("grew");
  }

  public InputException replaced() {
    return changed("was replaced");
  }

  /** The error for a file changed since its listing. It is not damage, so no option skips it. */
  private InputException changed(String how) {
    return new InputException(
        "%s: the file %s: it had %s bytes when it was listed. Load the path again."
            .formatted(path, how, length));
  }

  public boolean isSameVersion(SourceFile other) {
    return length == other.length
        && modificationTime == other.modificationTime
        && version.equals(other.version);
  }

  /** Fails unless the file is as it was listed. */
  public void requireUnchanged(SourceFile now) {
    boolean hasEtags = !version.isEmpty() && !now.version.isEmpty();
    if (hasEtags && !version.equals(now.version)) {
      throw replaced();
    }
    if (now.length != length) {
      throw now.length < length ? shrank() : grew();
    }
    if (!hasEtags && !isSameTime(modificationTime, now.modificationTime)) {
      throw path.startsWith("file:")
          ? new InputException(
              replaced().getMessage()
                  + " If each machine has its own copy, give the copies one modification time, as rsync -t does.")
          : replaced();
    }
  }

  /** Compares times, allowing for a store that lists milliseconds but otherwise gives seconds. */
  private static boolean isSameTime(long one, long other) {
    return one == other || ((one % 1000 == 0 || other % 1000 == 0) && Math.abs(one - other) < 1000);
  }
}
