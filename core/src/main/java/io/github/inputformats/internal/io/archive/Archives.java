package io.github.inputformats.internal.io.archive;

import static java.util.stream.Collectors.joining;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.io.Parallel;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.io.list.FileLister;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.hadoop.fs.GlobPattern;
import org.jspecify.annotations.Nullable;

/**
 * Which of a read's files are archives, and which of their entries it wants.
 *
 * @param stated whether the user chose the kind
 * @param entriesAreRows whether each entry becomes one row. If so, an npz of several arrays is
 *     allowed, since their rows cannot get mixed
 */
public record Archives(
    ArchiveKind kind, boolean stated, @Nullable String entryGlob, boolean entriesAreRows)
    implements Serializable {
  /** The values of the {@code archive} option. */
  public enum ArchiveKind {
    AUTO,
    ZIP,
    TAR,
    NONE
  }

  public static final Archives NONE = new Archives(ArchiveKind.NONE, true, null, false);

  public static final Option<ArchiveKind> OPTION =
      Option.choice(
          "archive",
          "reads the entries of archives: auto (by extension), zip, tar or none",
          ArchiveKind.class);
  private static final String FILTER_KEY = "entryGlobFilter";
  static final Option<GlobPattern> FILTER =
      FileLister.globOption(
          FILTER_KEY, "reads only the entries whose name or path matches this glob");
  public static final List<Option<?>> OPTIONS = List.of(OPTION, FILTER);

  private static final Set<String> TAR_EXTENSIONS =
      Set.of(".tar", ".tgz", ".tbz", ".tbz2", ".tzst");
  private static final int THREADS = 16;
  private static final int MOST_NAMES_SHOWN = 20;

  public static Archives of(Options options) {
    // If the user sets compression and no entry filter, a file is by default not opened as an
    // archive, whatever its name.
    boolean isOneFile = options.get(Compression.OPTION) != Compression.AUTO && !options.has(FILTER);
    ArchiveKind kind = options.find(OPTION).orElse(isOneFile ? ArchiveKind.NONE : ArchiveKind.AUTO);
    if (kind == ArchiveKind.NONE) {
      options.refuse("beside archive=none", FILTER);
    }
    return new Archives(
        kind,
        options.has(OPTION) || options.has(FILTER),
        options.find(Option.text(FILTER_KEY, FILTER.help())).orElse(null),
        false);
  }

  /** A copy for a format whose rows are whole files, which opens archives only if asked to. */
  public Archives ofWholeFiles() {
    return stated ? new Archives(kind, true, entryGlob, true) : NONE;
  }

  /** A copy whose entry glob is {@code *}. */
  public Archives ofEveryEntry() {
    return new Archives(kind, stated, "*", entriesAreRows);
  }

  public boolean isArchive(SourceFile file) {
    return kindOf(file) != ArchiveKind.NONE;
  }

  private ArchiveKind kindOf(SourceFile file) {
    if (kind != ArchiveKind.AUTO || file.member() != null) {
      return file.member() == null ? kind : ArchiveKind.NONE;
    }
    String name = file.name().toLowerCase(Locale.ROOT);
    String extension = name.substring(Math.max(0, name.lastIndexOf('.')));
    if (extension.equals(".zip") || extension.equals(".npz")) {
      return ArchiveKind.ZIP;
    }
    boolean isPackedTar =
        Compression.ofExtension(extension) != Compression.NONE && name.endsWith(".tar" + extension);
    return isPackedTar || TAR_EXTENSIONS.contains(extension) ? ArchiveKind.TAR : ArchiveKind.NONE;
  }

  /** The wanted entries of an archive, or else the file itself. */
  public Entries entries(SourceFile file, Storage storage) {
    return switch (kindOf(file)) {
      case ZIP -> Entries.of(zipEntries(file, storage));
      case TAR -> new Tar(file).entries(storage, new EntryFilter(entryGlob));
      case AUTO, NONE -> Entries.of(List.of(file));
    };
  }

  /**
   * The files, with each zip replaced by its entries. If listing a zip fails with an error that is
   * {@code ignored}, the zip stays in the list, so that its task skips and counts it.
   */
  public List<SourceFile> withZipEntries(
      List<SourceFile> files, Storage storage, Predicate<InputException> ignored) {
    List<SourceFile> zips = files.stream().filter(file -> kindOf(file) == ArchiveKind.ZIP).toList();
    Iterator<List<SourceFile>> listed =
        Parallel.map(
                zips,
                THREADS,
                zip -> {
                  try {
                    return zipEntries(zip, storage);
                  } catch (InputException e) {
                    if (!ignored.test(e)) {
                      throw e;
                    }
                    return List.of(zip);
                  }
                })
            .iterator();
    List<SourceFile> all = new ArrayList<>();
    files.forEach(
        file -> all.addAll(kindOf(file) == ArchiveKind.ZIP ? listed.next() : List.of(file)));
    return all;
  }

  private List<SourceFile> zipEntries(SourceFile zip, Storage storage) {
    List<SourceFile> entries = ZipDirectory.read(zip, storage, new EntryFilter(entryGlob));
    boolean isNpz = zip.name().toLowerCase(Locale.ROOT).endsWith(".npz");
    if (isNpz && entries.isEmpty()) {
      refuseFilterWithoutExtension(zip, storage);
    }
    // The arrays of an npz are separate variables, such as features and labels, so their rows are
    // not mixed unless the user asks.
    if (isNpz && entries.size() > 1 && entryGlob == null && !entriesAreRows) {
      throw new InputException(
          "%s holds %s arrays, whose rows would be mixed: %s. Choose one, as with entryGlobFilter=%s, or all of them with entryGlobFilter=*."
              .formatted(
                  zip.path(),
                  entries.size(),
                  entries.stream()
                      .limit(MOST_NAMES_SHOWN)
                      .map(SourceFile::name)
                      .collect(joining(", ")),
                  entries.get(0).name()));
    }
    return entries;
  }

  /** numpy names an array without the extension that its entry has. */
  private void refuseFilterWithoutExtension(SourceFile npz, Storage storage) {
    if (entryGlob != null
        && !entryGlob.endsWith(".npy")
        && !ZipDirectory.read(npz, storage, new EntryFilter(entryGlob + ".npy")).isEmpty()) {
      throw new InputException(
          "%s has no entry that matches %s, since the name of an array's entry ends in .npy. Set entryGlobFilter=%s.npy."
              .formatted(npz.path(), Messages.quote(entryGlob), entryGlob));
    }
  }

  /** The error for an entry that is a link or a device, and so has no data. */
  static InputException link(SourceFile entry) {
    return new InputException(
        entry.path()
            + " is a link or a device, and the archive holds no data for it. Leave it out with entryGlobFilter, or pack the archive again with links followed, as by tar -h --hard-dereference.");
  }
}
