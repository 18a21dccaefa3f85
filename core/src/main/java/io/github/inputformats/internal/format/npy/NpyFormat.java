package io.github.inputformats.internal.format.npy;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.charset.Encoding;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.column.charset.Trim;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.common.PerFileDecoding;
import io.github.inputformats.internal.format.common.PerFileFraming;
import io.github.inputformats.internal.format.fixedlength.FileShape;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFraming;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.io.compress.Content;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.decode.LayoutDecoding;
import io.github.inputformats.internal.layout.dtype.Dtypes;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.FilePlan;
import io.github.inputformats.internal.scan.Format;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.internal.scan.ReadSettings;
import io.github.inputformats.internal.scan.ResolvedFormat;
import io.github.inputformats.internal.scan.ScanNeeds;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** numpy's {@code .npy} files, each read by its own header. */
public final class NpyFormat implements Format {

  @Override
  public List<Option<?>> options() {
    return Option.all(
        List.of(LayoutOptions.DATETIMES, LayoutOptions.MODE, Encodings.OPTION, Compression.OPTION),
        ReadOptions.COMMON);
  }

  @Override
  public boolean numbersRecords() {
    return true;
  }

  @Override
  public ResolvedFormat resolve(Options options, Inputs inputs) {
    ReadSettings settings = ReadSettings.of(options);
    NpyOptions reading =
        new NpyOptions(
            new RecordSchema(
                Layout.EMPTY,
                Encoding.of(options),
                Trim.NONE,
                options.get(LayoutOptions.MODE),
                Set.of(),
                null,
                0),
            options.get(Compression.OPTION),
            options.get(LayoutOptions.DATETIMES),
            ReadOptions.recordLimit(options));
    return inputs
        .first(
            settings,
            file -> {
              NpyArray first = reading.array(file, inputs.storage());
              return new ResolvedNpy(
                  reading, reading.schema().with(first.row()), first.meanings(), file.path());
            })
        .orElseThrow(
            () ->
                new InputException(
                    "There is no readable .npy file to take the columns from. Check the path, or give a stream a schema."));
  }

  /** The options for reading a file. The schema's layout comes later, from the file's header. */
  private record NpyOptions(
      RecordSchema schema, Compression compression, Dtypes.Datetimes times, int recordLimit)
      implements Serializable {
    NpyArray array(SourceFile file, Storage storage) throws IOException {
      return NpyArray.read(new Content(file, storage, compression, null), times, recordLimit);
    }
  }

  /** The resolved format. Its columns are those of the first file, which is at {@code origin}. */
  private record ResolvedNpy(
      NpyOptions reading, RecordSchema first, Map<String, String> meanings, String origin)
      implements ResolvedFormat {
    @Override
    public Framing framing(ScanNeeds needs) {
      Map<Layout, Decoding> decodings = new ConcurrentHashMap<>();
      FixedLengthFraming.Settings plain =
          new FixedLengthFraming.Settings(null, reading.compression(), false, true);
      return new PerFileFraming(
          new FixedLengthFraming(new FileShape(0, 1, 0, 0, FileShape.Rest.ANYTHING), plain, needs),
          (file, storage) -> {
            NpyArray array = reading.array(file, storage);
            requireSameColumns(array, file);
            Decoding decoding =
                decodings.computeIfAbsent(array.row(), row -> new LayoutDecoding(first.with(row)));
            ScanNeeds own =
                needs.bytes()
                    ? needs.inBlocksOf(
                        needs.blockBytes(),
                        Math.min(needs.blockRecords(), decoding.shape().recordsPerBlock()))
                    : needs;
            return new FilePlan(
                array.isRecords()
                    ? new FixedLengthFraming(array.shape(), plain, own)
                    : new GatheringFraming(array, reading.compression(), own),
                decoding,
                Map.of());
          },
          !needs.skipsDamage());
    }

    private void requireSameColumns(NpyArray array, SourceFile file) {
      for (String column :
          Stream.concat(meanings.keySet().stream(), array.meanings().keySet().stream()).toList()) {
        String expected = meanings.getOrDefault(column, "missing");
        String found = array.meanings().getOrDefault(column, "missing");
        if (!found.equals(expected)) {
          throw new InputException(
              "Column %s is %s in %s, but %s in %s. Read them separately, with pathGlobFilter or, in an archive, entryGlobFilter."
                  .formatted(column, found, file.path(), expected, origin));
        }
      }
    }

    @Override
    public Decoding decoding() {
      return new PerFileDecoding(new LayoutDecoding(first));
    }
  }
}
