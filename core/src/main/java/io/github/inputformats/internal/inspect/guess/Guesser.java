package io.github.inputformats.internal.inspect.guess;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.keyvalue.KeyValueFormat;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.format.nline.NLineFormat;
import io.github.inputformats.internal.format.npy.NpyFormat;
import io.github.inputformats.internal.format.sequencefile.SequenceFileFormat;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.internal.format.wholefile.WholeFileFormat;
import io.github.inputformats.internal.inspect.FirstFile;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.archive.Archives;
import io.github.inputformats.internal.io.archive.Entries;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.io.compress.Content;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.message.Secrets;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.Format;
import io.github.inputformats.internal.scan.ReadSettings;
import io.github.inputformats.internal.scan.ResolvedFormat;
import io.github.inputformats.internal.scan.slice.FileSlice;
import io.github.inputformats.internal.scan.task.DecodedBlock;
import io.github.inputformats.internal.scan.task.Feed;
import io.github.inputformats.internal.scan.task.ScanSpec;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * Lists the ways in which a file might be read, the best first. Each is tried before it is offered.
 */
public final class Guesser {
  public static final List<Option<?>> OPTIONS = List.of(Compression.OPTION, Archives.OPTION);

  /** The formats that a guess can try. */
  private static final Map<String, Format> FORMATS =
      Map.of(
          "fixedlength",
          new FixedLengthFormat(),
          "variablelength",
          new VariableLengthFormat(),
          "lines",
          new LinesFormat(),
          "nline",
          new NLineFormat(),
          "wholefile",
          new WholeFileFormat(),
          "keyvalue",
          new KeyValueFormat(),
          "npy",
          new NpyFormat(),
          "sequencefile",
          new SequenceFileFormat());

  private final Storage storage;
  private final SourceFile file;
  private final FileSample sample;

  /** The options that every guess needs to unpack the file. */
  private final Map<String, String> unpacking;

  private Guesser(Storage storage, SourceFile file, Compression codec) throws IOException {
    this.storage = storage;
    this.file = file;
    sample = new FileSample(new Content(file, storage, codec, null));
    unpacking =
        codec == Compression.AUTO ? Map.of() : Map.of(Compression.OPTION.key(), codec.toString());
  }

  /** The guesses for the first file at a path, or for the first entry of an archive. */
  public static List<Guess> guess(String path, Options options, Configuration conf) {
    try (Storage storage = new Storage(conf)) {
      SourceFile file = FirstFile.at(path, options, storage);
      Options packed =
          Archives.of(options).isArchive(file) ? options : withArchive(file, options, storage);
      return Archives.of(packed).isArchive(file)
          ? ofFirstEntry(file, packed, storage)
          : new Guesser(storage, file, codecOf(file, options, storage)).guesses();
    } catch (IOException e) {
      throw new InputException("Could not read " + Secrets.hide(path) + ": " + e, e);
    }
  }

  private static Options withArchive(SourceFile file, Options options, Storage storage) {
    return new Content(file, storage, codecOf(file, options, storage), null)
        .archiveSignature()
        .filter(List.of("zip", "tar")::contains)
        .map(kind -> options.withDefault(Archives.OPTION, kind))
        .orElse(options);
  }

  /** The file's compression option: as given, or else from its signature if its name shows none. */
  private static Compression codecOf(SourceFile file, Options options, Storage storage) {
    Compression stated = options.get(Compression.OPTION);
    if (stated != Compression.AUTO || stated.of(file.path()) != Compression.NONE) {
      return stated;
    }
    Compression shown = new Content(file, storage, Compression.NONE, null).signature();
    return shown == Compression.NONE ? Compression.AUTO : shown;
  }

  private static List<Guess> ofFirstEntry(SourceFile archive, Options options, Storage storage)
      throws IOException {
    Archives every = Archives.of(options).ofEveryEntry();
    SourceFile entry;
    try (Entries entries = every.entries(archive, storage)) {
      entry = entries.next();
    }
    if (entry == null) {
      return List.of();
    }
    String name = entry.name();
    Map<String, String> choice = new LinkedHashMap<>();
    options
        .find(Archives.OPTION)
        .ifPresent(kind -> choice.put(Archives.OPTION.key(), kind.name().toLowerCase(Locale.ROOT)));
    choice.put("entryGlobFilter", name.replaceAll("[*?\\[\\]{}\\\\]", "\\\\$0"));
    return new Guesser(storage, entry, codecOf(entry, Options.NONE, storage))
        .guesses().stream()
            .filter(guess -> FORMATS.containsKey(guess.format()))
            .map(
                guess ->
                    guess
                        .with(choice)
                        .noting("This is of the archive's first entry, " + name + "."))
            .toList();
  }

  /** The guesses of the first kind of evidence that the file has, if they read it. */
  private List<Guess> guesses() {
    Stream<Function<FileSample, List<Guess>>> evidence =
        Stream.of(
            KnownFormats::in,
            ChainedRecords::in,
            TextLines::in,
            FixedRecords::in,
            TextLines::unendedIn);
    return evidence
        .filter(any -> sample.bytes.length > 0)
        .map(kind -> kind.apply(sample))
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of())
        .stream()
        .map(guess -> guess.with(unpacking))
        .filter(this::reads)
        .toList();
  }

  private boolean reads(Guess guess) {
    Format format = FORMATS.get(guess.format());
    try {
      if (format != null) {
        tryToRead(format, Options.parse(guess.options(), format.options()));
      }
      return true;
    } catch (InputException e) {
      return false;
    }
  }

  /**
   * Reads a small file whole. For a large one, it checks the options and, in formats whose records
   * are small, the size and the first record.
   */
  private void tryToRead(Format format, Options options) {
    ResolvedFormat resolved = format.resolve(options, new Format.Inputs(List.of(file), storage));
    if (!sample.isWhole()
        && (format instanceof VariableLengthFormat
            || format instanceof SequenceFileFormat
            || format instanceof WholeFileFormat)) {
      // The first record alone may be very large.
      return;
    }
    ScanSpec spec =
        sample.isWhole()
            ? ScanSpec.ofEverything(resolved, ReadSettings.DEFAULT)
            : FirstFile.scan(resolved, ReadSettings.DEFAULT, StructOf.of());
    spec.framing().inspect(file, storage);
    try (Feed<DecodedBlock> blocks = spec.open(List.of(FileSlice.whole(file)), storage.conf())) {
      DecodedBlock block = blocks.next();
      while (block != null && sample.isWhole()) {
        block = blocks.next();
      }
    }
  }
}
