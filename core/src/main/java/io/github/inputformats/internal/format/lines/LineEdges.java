package io.github.inputformats.internal.format.lines;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.internal.format.edge.Edges;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.scan.BlockReader;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.FilePlan;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.ScanNeeds;
import io.github.inputformats.internal.scan.slice.FileSlice;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the first and the last line of a file under their layouts, which need not describe all of
 * the line.
 */
record LineEdges(LineSettings lines, Edges layouts, LineOptions.@Nullable Widths widths)
    implements Serializable {
  private static final int USUAL_BYTES = 4096;
  private static final ScanNeeds SMALL_BLOCKS =
      ScanNeeds.EVERYTHING.inBlocksOf(USUAL_BYTES, USUAL_BYTES);

  /** A line that is not blank, and the count of blank lines between it and the file's edge. */
  private record EdgeLine(RecordBlock block, long blanks) {}

  private LineSettings settings(RecordSchema schema) {
    return new LineSettings(
        lines.encoding(),
        lines.compression(),
        lines.separator(),
        0,
        0,
        1,
        lines.recordLimit(),
        new LineSettings.FixedWidth(schema, widths, true));
  }

  Decoding decoding(RecordSchema schema) {
    return settings(schema).decoding();
  }

  /**
   * Finds and checks a file's header and footer lines. Blank lines before the header or after the
   * footer are skipped too.
   */
  FilePlan plan(SourceFile file, Storage storage, ScanNeeds needs) throws IOException {
    Map<String, RecordBlock> found = new LinkedHashMap<>();
    Map<String, Long> blanks = new HashMap<>();
    for (Map.Entry<String, RecordSchema> edge : layouts.schemas().entrySet()) {
      boolean isHeader = edge.getKey().equals(Edges.HEADER_COLUMN);
      // The search passes over records, whose own mode says what an invalid one means.
      RecordSchema.Mode mode = lines.schema().orElse(edge.getValue()).mode();
      LineFraming framing = new LineFraming(settings(edge.getValue().with(mode)), SMALL_BLOCKS);
      EdgeLine line = isHeader ? first(framing, file, storage) : last(framing, file, storage);
      if (line.block().count() == 0) {
        throw new CorruptFileException(
            file.path(),
            "it has %s lines, and so no %s."
                .formatted(line.blanks() > 0 ? "only blank" : "no", edge.getKey().substring(1)));
      }
      Edges.check(edge.getKey(), decoding(edge.getValue()), line.block());
      found.put(edge.getKey(), line.block());
      blanks.put(edge.getKey(), line.blanks());
    }
    LineSettings own =
        lines.skippingMore(
            blanks.getOrDefault(Edges.HEADER_COLUMN, 0L),
            blanks.getOrDefault(Edges.FOOTER_COLUMN, 0L));
    return new FilePlan(new LineFraming(own, needs), null, found);
  }

  private static EdgeLine first(LineFraming framing, SourceFile file, Storage storage)
      throws IOException {
    RecordBlock block = new RecordBlock();
    block.startSlice(FileSlice.whole(file));
    long blanks = 0;
    try (BlockReader reader = framing.look(block.slice(), storage)) {
      while (reader.next(block)) {
        for (int line = 0; line < block.count(); line++, blanks++) {
          if (!isBlank(framing, block, line)) {
            return new EdgeLine(copy(block, line), blanks);
          }
        }
      }
    }
    return new EdgeLine(new RecordBlock(), blanks);
  }

  /**
   * Finds the last line that is not blank, doubling the part of the file's end that is read until
   * it holds one. A compressed file is read whole.
   */
  private static EdgeLine last(LineFraming framing, SourceFile file, Storage storage)
      throws IOException {
    long length = framing.canSeek(file) ? USUAL_BYTES : file.length();
    EdgeLine found =
        last(
            framing,
            FileSlice.of(file, Math.max(0, file.length() - length), file.length()),
            storage);
    while (found.block().count() == 0 && length < file.length()) {
      length *= 2;
      found =
          last(
              framing,
              FileSlice.of(file, Math.max(0, file.length() - length), file.length()),
              storage);
    }
    return found;
  }

  private static EdgeLine last(LineFraming framing, FileSlice slice, Storage storage)
      throws IOException {
    RecordBlock block = new RecordBlock();
    block.startSlice(slice);
    EdgeLine found = new EdgeLine(new RecordBlock(), 0);
    try (BlockReader reader = framing.look(slice, storage)) {
      while (reader.next(block)) {
        int line = block.count() - 1;
        while (line >= 0 && isBlank(framing, block, line)) {
          line--;
        }
        found =
            line < 0
                ? new EdgeLine(found.block(), found.blanks() + block.count())
                : new EdgeLine(copy(block, line), block.count() - 1L - line);
      }
    }
    return found;
  }

  private static boolean isBlank(LineFraming framing, RecordBlock block, int line) {
    return IntStream.range(block.starts()[line], block.ends()[line])
        .allMatch(at -> framing.isBlank(block.bytes()[at]));
  }

  private static RecordBlock copy(RecordBlock block, int line) {
    return RecordBlock.of(
        block.slice().file(),
        Arrays.copyOfRange(block.bytes(), block.starts()[line], block.ends()[line]),
        block.offset(line));
  }
}
