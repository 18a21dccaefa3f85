package io.github.inputformats.internal.format.sequencefile;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.Storage;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.plan.BlockInputFormat;
import io.github.inputformats.internal.scan.BlockReader;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.FileSlice;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.ReadOptions;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.io.IOUtils;

/** The keys and values of SequenceFiles and MapFiles. */
public final class SequenceFileFormat extends BlockInputFormat {
  /** How keys and values become columns. */
  public enum As {
    TYPED,
    TEXT,
    BINARY
  }

  public static final Option<As> AS =
      Option.choice(
              "as",
              "typed (from the header), text (each side's toString) or binary (the serialized bytes)",
              As.class)
          .orElse("typed");

  // Found by resolve, from the first file.
  public static final Option<String> KEY_CLASS = Option.text("keyClass", "the class of the keys");
  public static final Option<String> VALUE_CLASS =
      Option.text("valueClass", "the class of the values");
  private static final Option<String> FIRST_FILE =
      Option.text("firstFile", "the file that gave the classes").orElse("the table's schema");

  /**
   * A header names its own codec, so {@code compression} matters only to a write with the same
   * options.
   */
  @Override
  public List<Option<?>> options() {
    return Option.all(
        ReadOptions.COMMON,
        List.of(AS, Compression.OPTION, Encodings.OPTION, FixedLengthFormat.RECORD_LENGTH),
        LayoutOptions.ALL);
  }

  @Override
  public boolean readsMapFiles() {
    return true;
  }

  /** Adds the classes of the first readable file, if there is one. */
  @Override
  public Options resolve(Options given, Supplier<List<SourceFile>> files, Storage storage) {
    Options options = LayoutOptions.withCopybookText(given, storage);
    for (SourceFile file : files.get()) {
      try {
        Header header = Header.read(file, storage);
        return options
            .with(KEY_CLASS, header.keyClass())
            .with(VALUE_CLASS, header.valueClass())
            .with(FIRST_FILE, file.path());
      } catch (InputException e) {
        if (!ReadOptions.ignores(options, e)) {
          throw e;
        }
      }
    }
    return options;
  }

  @Override
  public Framing framing(Options options) {
    return new Framing() {
      @Override
      public BlockReader open(FileSlice slice, Storage storage) throws IOException {
        return openSlice(slice, storage, options);
      }

      @Override
      public List<FileSlice> cut(FileSlice slice, long size) {
        return slice.cut(size);
      }
    };
  }

  private static BlockReader openSlice(FileSlice slice, Storage storage, Options options)
      throws IOException {
    SourceFile file = slice.file();
    Header known = slice.start() == 0 ? null : Header.read(file, storage);
    SequenceInput in =
        new SequenceInput(
            file,
            storage,
            known == null ? 0 : Math.max(slice.start(), known.length()),
            slice.end(),
            options.get(ReadOptions.BLOCK_BYTES));
    try {
      Header header = known == null ? Header.read(in) : known;
      String keyClass = options.find(KEY_CLASS).orElse(header.keyClass());
      String valueClass = options.find(VALUE_CLASS).orElse(header.valueClass());
      if (!keyClass.equals(header.keyClass()) || !valueClass.equals(header.valueClass())) {
        throw new InputException(
            file.path()
                + " has "
                + header.types()
                + ", but "
                + options.get(FIRST_FILE)
                + " has "
                + keyClass
                + " keys and "
                + valueClass
                + " values. Read them separately, with a glob or pathGlobFilter.");
      }
      PairsReader reader =
          header.blocks()
              ? new BatchedPairsReader(in, header, slice, options)
              : new SinglePairsReader(in, header, slice, options);
      if (known != null) {
        reader.seekSync();
      }
      return options.get(AS) == As.BINARY
          ? reader
          : new CheckedPairs(reader, WritableKind.of(keyClass), WritableKind.of(valueClass));
    } catch (IOException | RuntimeException e) {
      IOUtils.closeStream(in);
      throw e;
    }
  }

  @Override
  public Decoding decoding(Options options) {
    if (!options.has(KEY_CLASS) && options.get(AS) == As.TYPED) {
      throw new InputException(
          "There is no readable SequenceFile to take the types from. Check the path, or give a schema of key and value.");
    }
    return new PairDecoding(options);
  }
}
