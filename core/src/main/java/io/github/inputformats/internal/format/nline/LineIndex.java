package io.github.inputformats.internal.format.nline;

import io.github.inputformats.internal.io.Member;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.scan.slice.FileSlice;
import io.github.inputformats.internal.scan.slice.LineNumbers;
import io.github.inputformats.internal.scan.slice.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Where the lines of one file are, to within a chunk. */
final class LineIndex {
  final SourceFile file;

  /** The start of each chunk that holds a line, by the number of its first line. */
  private final NavigableMap<Long, Long> chunks = new TreeMap<>();

  private long lines;
  private long bytes;
  private boolean damaged;

  LineIndex(SourceFile file) {
    this.file = file;
  }

  /** Adds the next slice's count. Lines after damage are left out, as a reader would stop there. */
  void add(LineCount count) {
    for (int i = 0; i < count.chunks().size() && !damaged; i++) {
      if (count.chunks().get(i) > 0) {
        chunks.put(lines, count.start() + i * count.chunkBytes());
      }
      lines += count.chunks().get(i);
    }
    bytes = Math.max(bytes, count.bytes());
    damaged |= count.damaged();
  }

  long partitions(long linesEach) {
    return Math.max(damaged ? 1 : 0, (lines + linesEach - 1) / linesEach);
  }

  /**
   * The total bytes that this file's partitions would read, if each had to read from the start of
   * the file or of its archive.
   */
  double rereadBytes(long linesEach) {
    Member member = file.member();
    double partitions = (double) partitions(linesEach);
    return bytes * (partitions + 1) / 2 + (member == null ? 0 : member.bytesBefore() * partitions);
  }

  long decompressedBytes() {
    return bytes;
  }

  /** The line numbers that cut the file into runs of about {@code size} bytes of whole records. */
  List<Long> cutsBySize(long size, int linesPerRecord) {
    NavigableSet<Long> cuts = new TreeSet<>(lines > 0 || damaged ? Set.of(0L) : Set.of());
    long next = size;
    for (Map.Entry<Long, Long> chunk : chunks.entrySet()) {
      if (chunk.getValue() >= next) {
        cuts.add(chunk.getKey() / linesPerRecord * linesPerRecord);
        next = chunk.getValue() + size;
      }
    }
    return List.copyOf(cuts);
  }

  /**
   * The slices that start at these lines. The last reads on to the end, to meet any damage there.
   */
  List<FileSlice> slices(List<Long> cuts, int linesPerRecord) {
    List<FileSlice> slices = new ArrayList<>();
    for (int i = 0; i < cuts.size(); i++) {
      long first = cuts.get(i);
      boolean last = i == cuts.size() - 1;
      Map.Entry<Long, Long> chunk = chunkOf(first);
      Map.Entry<Long, Long> next = last ? chunk : chunkOf(cuts.get(i + 1));
      Map.Entry<Long, Long> after = last ? null : chunks.ceilingEntry(cuts.get(i + 1));
      slices.add(
          new FileSlice(
              file,
              chunk.getValue(),
              after == null ? file.length() : after.getValue(),
              new Share(
                  first / linesPerRecord,
                  last ? Long.MAX_VALUE : cuts.get(i + 1) / linesPerRecord,
                  /* isCounted= */ true),
              new LineNumbers(chunk.getKey(), next.getValue(), next.getKey())));
    }
    return slices;
  }

  private Map.Entry<Long, Long> chunkOf(long line) {
    return Objects.requireNonNullElse(chunks.floorEntry(line), Map.entry(0L, 0L));
  }
}
