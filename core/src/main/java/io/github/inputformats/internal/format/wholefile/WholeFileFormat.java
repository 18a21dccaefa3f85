package io.github.inputformats.internal.format.wholefile;

import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.Words;
import io.github.inputformats.internal.column.charset.ByteOrderMarks;
import io.github.inputformats.internal.column.charset.Encoding;
import io.github.inputformats.internal.column.charset.Encodings;
import io.github.inputformats.internal.column.charset.Trim;
import io.github.inputformats.internal.column.charset.Utf8Converter;
import io.github.inputformats.internal.format.common.SingleColumn;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.io.compress.Content;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.BlockReader;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.Format;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.internal.scan.ResolvedFormat;
import io.github.inputformats.internal.scan.ScanNeeds;
import io.github.inputformats.internal.scan.slice.FileOutline;
import io.github.inputformats.internal.scan.slice.FileSlice;
import io.github.inputformats.internal.scan.slice.Reach;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Each file as one record: its bytes, or with an encoding its text. */
public final class WholeFileFormat implements Format {
  public static final String CONTENT = "content";

  @Override
  public List<Option<?>> options() {
    return Option.all(ReadOptions.COMMON, List.of(Compression.OPTION, Encodings.OPTION));
  }

  @Override
  public boolean readsWholeFiles() {
    return true;
  }

  @Override
  public ResolvedFormat resolve(Options options, Inputs inputs) {
    boolean isText = options.has(Encodings.OPTION);
    return new ResolvedWholeFile(
        isText ? Encoding.of(options) : null,
        options.find(Compression.OPTION).orElse(isText ? Compression.AUTO : Compression.NONE),
        options.find(ReadOptions.MAX_RECORD_BYTES).orElse((long) Words.LARGEST_ARRAY).intValue(),
        ReadOptions.recordLimit(options));
  }

  /**
   * The options, resolved. With no encoding, the content is bytes. Entries have their own limit,
   * since a small archive can hold a huge one.
   */
  private record ResolvedWholeFile(
      @Nullable Encoding encoding, Compression compression, int limit, int entryLimit)
      implements ResolvedFormat {
    @Override
    public boolean opensArchivesUnasked() {
      return false;
    }

    @Override
    public Framing framing(ScanNeeds needs) {
      return new Framing() {
        @Override
        public BlockReader open(FileSlice slice, Storage storage) {
          return new WholeFileReader(
              () -> content(slice.file(), storage),
              slice.file().member() == null ? limit : entryLimit,
              needs.bytes());
        }

        @Override
        public FileOutline outline(SourceFile file) {
          return FileOutline.ofOneRecord(needs.bytes() ? Reach.ALL : Reach.NOTHING);
        }

        @Override
        public FileOutline inspect(SourceFile file, Storage storage) {
          return outline(file);
        }
      };
    }

    private Content content(SourceFile file, Storage storage) {
      return new Content(
          file,
          storage,
          compression,
          encoding == null ? null : ByteOrderMarks.check(file.path(), encoding));
    }

    @Override
    public Decoding decoding() {
      if (encoding != null) {
        Charset charset = encoding.charset();
        return new SingleColumn(CONTENT, ColumnType.Scalar.STRING, () -> text(charset));
      }
      return new SingleColumn(
          CONTENT,
          ColumnType.Scalar.BINARY,
          () ->
              (block, column) -> {
                SingleColumn.pointAtSpans(block, column);
                column.bytesAreFinal = block.ends()[0] == block.bytes().length;
              });
    }
  }

  private static SingleColumn.Filler text(Charset charset) {
    Utf8Converter converter = Utf8Converter.of(charset, Trim.NONE);
    return (block, column) -> {
      SingleColumn.pointAtSpans(block, column);
      int mark = Encodings.byteOrderMarkLength(block.bytes(), 0, block.ends()[0]);
      column.starts[0] = mark;
      converter.convert(
          block.bytes(),
          column,
          1,
          (slot, position) -> {
            throw Encodings.invalid(
                block.path(), position, charset, block.bytes(), position, block.ends()[0]);
          });
      // Java's UTF-16LE and UTF-16BE leave the byte-order mark in the text.
      if (mark == 0) {
        column.starts[0] +=
            Encodings.byteOrderMarkLength(column.bytes, column.starts[0], column.ends[0]);
      }
    };
  }
}
