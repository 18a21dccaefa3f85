package io.github.inputformats.internal.format.edge;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.format.common.PerFileFraming;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.io.compress.Content;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.decode.LayoutDecoding;
import io.github.inputformats.internal.layout.decode.locate.FieldLocator;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.redact.StoredValues;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.FilePlan;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.internal.scan.RecordBlock;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The header and footer (the "edges") of a binary file: their layouts and their sizes. */
public record BinaryEdges(Edges layouts, SizeOption headerBytes, long footerBytes, int recordLimit)
    implements Serializable {
  private static final Option<Long> HEADER_SIZE =
      Option.size("headerBytes", "bytes before the records", 0, Long.MAX_VALUE / 2);
  public static final Option<String> HEADER_BYTES = SizeOption.option(HEADER_SIZE);
  public static final Option<Long> FOOTER_BYTES =
      Option.size("footerBytes", "bytes after the records", 0, ReadOptions.DEFAULT_RECORD_LIMIT);
  public static final List<Option<?>> OPTIONS =
      Option.all(Edges.OPTIONS, List.of(HEADER_BYTES, FOOTER_BYTES));

  /**
   * One file's header and footer.
   *
   * @param values the bytes of the header and then the footer, from which the expressions of size
   *     options read their fields
   */
  @SuppressWarnings("ArrayRecordComponent") // Nothing calls its equals or hashCode.
  public record Found(
      String path, long headerBytes, Map<String, RecordBlock> blocks, byte[] values) {
    public long valueOf(SizeOption size) {
      return size.in(values, path);
    }
  }

  public static BinaryEdges of(Options options) {
    Edges layouts = Edges.of(options);
    Layout header = layouts.header().map(RecordSchema::layout).orElse(Layout.EMPTY);
    Layout footer = layouts.footer().map(RecordSchema::layout).orElse(Layout.EMPTY);
    if (footer.root().varies() || (header.root().varies() && !options.has(HEADER_BYTES))) {
      throw new InputException(
          "A footer has one size. A header whose size varies needs the option headerBytes, which may name its fields.");
    }
    SizeOption headerBytes =
        SizeOption.of(
            options.withDefault(HEADER_SIZE, header.width()),
            HEADER_SIZE,
            layouts.header(),
            Optional.empty());
    long footerBytes = options.find(FOOTER_BYTES).orElse((long) footer.width());
    refuseIfShort(
        HEADER_BYTES, headerBytes.constant().orElse(Long.MAX_VALUE), header.root().leastWidth());
    refuseIfShort(FOOTER_BYTES, footerBytes, footer.width());
    return new BinaryEdges(layouts, headerBytes, footerBytes, ReadOptions.recordLimit(options));
  }

  private static void refuseIfShort(Option<?> option, long bytes, int needed) {
    if (bytes < needed) {
      throw new InputException(
          "Option %s is %s, but its layout needs %s bytes. Correct one of them."
              .formatted(option.key(), bytes, needed));
    }
  }

  /** Refuses the header and footer options in a write, which writes neither. */
  public static void refuseInWrite(Options options) {
    String reason =
        "in a write: no header or footer is written, so reading back would lose records";
    options.refuse(reason, Edges.HEADER, Edges.FOOTER);
    BinaryEdges edges = of(options);
    if (edges.headerBytes().constant().orElseThrow() + edges.footerBytes() > 0) {
      options.refuse(reason, edges.footerBytes() > 0 ? FOOTER_BYTES : HEADER_BYTES);
    }
  }

  public Decoding around(Decoding records) {
    return layouts.around(records, LayoutDecoding::new);
  }

  /**
   * The framing of files with these edges.
   *
   * @param typical the framing to use if no header or footer layout is given
   * @param own the framing of one file, given its edges
   */
  public Framing framing(
      Framing typical, Function<Found, Framing> own, Compression compression, boolean failsEarly) {
    if (layouts.isEmpty()) {
      return typical;
    }
    return new PerFileFraming(
        typical,
        (file, storage) -> {
          Found found = read(new Content(file, storage, compression, null));
          return new FilePlan(own.apply(found), null, found.blocks());
        },
        failsEarly);
  }

  /** Reads and checks a file's header and footer. */
  private Found read(Content content) throws IOException {
    content.checkStart();
    Group header = layouts.header().map(RecordSchema::layout).orElse(Layout.EMPTY).root();
    byte[] first = content.peek(0, header.width());
    SourceFile file = content.file();
    if (first.length < header.leastWidth()) {
      throw CorruptFileException.orMisread(
          file.path(),
          "its %s bytes are too few for its header of %s."
              .formatted(content.size(), header.leastWidth()));
    }
    byte[] values = Arrays.copyOf(first, header.width());
    Map<String, RecordBlock> blocks = new LinkedHashMap<>();
    if (layouts.header().isPresent()) {
      blocks.put(
          Edges.HEADER_COLUMN,
          checked(
              Edges.HEADER_COLUMN,
              RecordBlock.of(file, header.varies() ? wholeHeader(content, values) : values, 0)));
    }
    long size = headerBytes.in(values, file.path());
    requireRoom(content, size, values);
    if (layouts.footer().isPresent()) {
      RecordBlock footer = checked(Edges.FOOTER_COLUMN, footer(content, size));
      blocks.put(Edges.FOOTER_COLUMN, footer);
      values =
          ByteBuffer.allocate(values.length + footer.bytes().length)
              .put(values)
              .put(footer.bytes())
              .array();
    }
    return new Found(file.path(), size, blocks, values);
  }

  private RecordBlock checked(String column, RecordBlock edge) {
    Edges.check(column, new LayoutDecoding(requireNonNull(layouts.schemas().get(column))), edge);
    return edge;
  }

  private byte[] wholeHeader(Content content, byte[] fixedPart) {
    String path = content.file().path();
    long size = headerBytes.in(fixedPart, path);
    requireRoom(content, size, fixedPart);
    if (size > recordLimit) {
      throw Messages.overRecordLimitOrMisread(
          path, "the header of " + StoredValues.mark(size) + " bytes", size, recordLimit);
    }
    return content.peek(0, (int) size);
  }

  /**
   * Refuses a header size that would put the first record inside the header's own fields, or past
   * the file's end.
   */
  private void requireRoom(Content content, long size, byte[] fixedPart) {
    long least = 0;
    for (RecordSchema header : layouts.header().stream().toList()) {
      FieldLocator locator = new FieldLocator(header.layout(), header.reading());
      locator.cursor.lay(fixedPart, fixedPart.length);
      least =
          header.layout().root().varies()
              ? header.layout().root().leastWidth()
              : locator.lastHeld(0);
    }
    long most = content.canSeek() ? content.file().length() : Long.MAX_VALUE / 2;
    if (size < least || size > most) {
      throw CorruptFileException.orMisread(
          content.file().path(),
          "headerBytes is %s for it, which is %s."
              .formatted(
                  StoredValues.mark(size),
                  size < least
                      ? "inside the " + least + " bytes of the header's own fields"
                      : "past its end"));
    }
  }

  private RecordBlock footer(Content content, long headerSize) throws IOException {
    Map.Entry<Long, byte[]> tail = content.tail((int) footerBytes);
    if (tail.getValue().length < footerBytes || tail.getKey() < headerSize) {
      throw CorruptFileException.orMisread(
          content.file().path(),
          "its %s bytes are too few for a header of %s and a footer of %s."
              .formatted(tail.getKey() + tail.getValue().length, headerSize, footerBytes));
    }
    return RecordBlock.of(content.file(), tail.getValue(), tail.getKey());
  }
}
