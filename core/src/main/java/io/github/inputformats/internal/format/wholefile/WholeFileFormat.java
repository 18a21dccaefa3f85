package io.github.inputformats.internal.format.wholefile;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.charset.ByteOrderMarks;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.column.charset.Trim;
import io.github.inputformats.internal.column.charset.Utf8Converter;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.Storage;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.io.compress.Content;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.plan.BlockInputFormat;
import io.github.inputformats.internal.scan.BlockReader;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.FileSlice;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.internal.scan.SingleColumn;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Each file as one record: its bytes, or with an encoding its text. */
public final class WholeFileFormat extends BlockInputFormat {
  public static final String CONTENT = "content";

  @Override
  public List<Option<?>> options() {
    return Option.all(ReadOptions.COMMON, List.of(Compression.OPTION, Encodings.OPTION));
  }

  @Override
  public Framing framing(Options options) {
    Compression compression =
        options
            .find(Compression.OPTION)
            .orElse(options.has(Encodings.OPTION) ? Compression.AUTO : Compression.NONE);
    int limit =
        options.find(ReadOptions.MAX_RECORD_BYTES).orElse((long) Words.LARGEST_ARRAY).intValue();
    boolean needsBytes = options.get(ReadOptions.NEEDS_BYTES);
    return new Framing() {
      @Override
      public BlockReader open(FileSlice slice, Storage storage) {
        SourceFile file = slice.file();
        return new WholeFileReader(
            () ->
                new Content(
                    file,
                    storage,
                    compression,
                    options.has(Encodings.OPTION)
                        ? ByteOrderMarks.check(file.path(), options)
                        : null),
            limit,
            needsBytes);
      }

      @Override
      public List<FileSlice> cut(FileSlice slice, long size) {
        return List.of(slice);
      }

      @Override
      public OptionalLong recordsIn(FileSlice slice) {
        return OptionalLong.of(1);
      }
    };
  }

  @Override
  public Decoding decoding(Options options) {
    Optional<Charset> charset = options.find(Encodings.OPTION);
    if (charset.isPresent()) {
      return new SingleColumn(CONTENT, ColumnType.Scalar.STRING, () -> text(charset.get()));
    }
    return new SingleColumn(
        CONTENT,
        ColumnType.Scalar.BINARY,
        () ->
            (block, column) -> {
              SingleColumn.pointAtSpans(block, column);
              column.bytesAreFinal = block.ends[0] == block.bytes.length;
            });
  }

  private static SingleColumn.Filler text(Charset charset) {
    Utf8Converter converter = Utf8Converter.of(charset, Trim.NONE);
    return (block, column) -> {
      SingleColumn.pointAtSpans(block, column);
      int mark = Encodings.byteOrderMarkLength(block.bytes, 0, block.ends[0]);
      column.starts[0] = mark;
      converter.convert(
          block.bytes,
          column,
          1,
          (slot, position) -> {
            throw Encodings.invalid(
                block.path(), position, charset, block.bytes, position, block.ends[0]);
          });
      // A charset such as UTF-16LE decodes its mark to a character.
      if (mark == 0) {
        column.starts[0] +=
            Encodings.byteOrderMarkLength(column.bytes, column.starts[0], column.ends[0]);
      }
    };
  }
}
