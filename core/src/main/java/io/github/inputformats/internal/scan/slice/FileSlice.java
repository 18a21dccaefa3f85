package io.github.inputformats.internal.scan.slice;

import io.github.inputformats.internal.io.Member;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.Span;
import io.github.inputformats.internal.io.archive.ZipMember;
import io.github.inputformats.internal.option.Serialized;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;

/**
 * The part of a file that one reader reads: its share of the records that start from {@code start}
 * up to {@code end}.
 */
public record FileSlice(SourceFile file, long start, long end, Share share, LineNumbers lines)
    implements Serializable {
  public static final long ALL = Long.MAX_VALUE;

  /** Enough for nearly any header, and for the record that runs over a slice's end. */
  private static final int MARGIN = 16 * 1024;

  /** A reader of lines starts a little before its slice, to find the line end there. */
  private static final int LOOK_BEHIND = 1024;

  public FileSlice with(Share other) {
    return new FileSlice(file, start, end, other, lines);
  }

  /** Whether the slice's first record is its file's first. */
  public boolean startsFile() {
    return start == 0 && share.from() == 0;
  }

  public static FileSlice of(SourceFile file, long start, long end) {
    return new FileSlice(file, start, end, Share.ALL, LineNumbers.UNCOUNTED);
  }

  public static FileSlice whole(SourceFile file) {
    return of(file, 0, file.length());
  }

  public long length() {
    return end - start;
  }

  public boolean isWhole() {
    return start == 0 && isLast();
  }

  public boolean isLast() {
    return end >= file.length();
  }

  /**
   * The slice's end, or {@link #ALL} for a file's last slice, which reads on past the listed
   * length. A longer file may have been appended to or replaced, and only reading all of it is
   * right in both cases.
   */
  public long openEnd() {
    return isLast() ? ALL : end;
  }

  /** The next slice of the file, as long as this one unless the file ends first. */
  public FileSlice following() {
    return of(file, end, Math.min(file.length(), end + length()));
  }

  /** The stored ranges that this slice's reader will most likely want, in reading order. */
  public Stream<Span> spans(Reach reach) {
    Member member = file.member();
    if (reach == Reach.NOTHING || file.wasMissing()) {
      return Stream.empty();
    }
    if (member != null) {
      return Stream.of(member.stored());
    }
    // Every reader checks the file's first bytes.
    Span first = Span.within(file, 0, MARGIN);
    return reach == Reach.START
        ? Stream.of(first)
        : Stream.of(first, Span.within(file, start - LOOK_BEHIND, end + MARGIN));
  }

  /** This range in equal pieces of at most {@code size} bytes. */
  public List<FileSlice> cut(long size) {
    if (length() <= size) {
      return List.of(this);
    }
    long pieces = (length() - 1) / size + 1;
    long step = (length() + pieces - 1) / pieces;
    List<FileSlice> slices = new ArrayList<>();
    long from = start;
    do {
      slices.add(of(file, from, Math.min(end, from + step)));
      from += step;
    } while (from < end);
    return slices;
  }

  public void write(DataOutput out) throws IOException {
    SourceFile stored = file.stored();
    out.writeUTF(stored.path());
    out.writeBoolean(stored.checksummed());
    out.writeUTF(stored.version());
    out.writeLong(stored.length());
    out.writeLong(stored.modificationTime());
    Member member = file.member();
    out.writeBoolean(member != null);
    if (member != null) {
      writeEntry(out, member);
    }
    // A whole file's range is left out. A task may have many thousands of files, and cannot start
    // until they are all serialized.
    boolean isPart = !equals(whole(file));
    out.writeBoolean(isPart);
    if (isPart) {

      write(out, start, end, share.from(), share.to(), share.isCounted() ? 1 : 0);
      write(out, lines.atStart(), lines.nextStart(), lines.atNextStart());
    }
  }

  private void writeEntry(DataOutput out, Member member) throws IOException {
    // A zip may have a great many entries, so those have a short form.
    out.writeBoolean(member instanceof ZipMember);
    if (member instanceof ZipMember zip) {
      Text.writeString(out, zip.name());
      write(out, zip.offset(), zip.storedBytes(), zip.method(), zip.crc(), file.length());
    } else {
      Text.writeString(out, Serialized.encode(file));
    }
  }

  private static void write(DataOutput out, long... numbers) throws IOException {
    for (long number : numbers) {
      WritableUtils.writeVLong(out, number);
    }
  }

  public static FileSlice read(DataInput in) throws IOException {
    String path = in.readUTF();
    boolean checksummed = in.readBoolean();
    String version = in.readUTF();
    SourceFile stored =
        new SourceFile(path, in.readLong(), in.readLong(), checksummed, List.of(), version, null);
    SourceFile file = in.readBoolean() ? readEntry(in, stored) : stored;
    if (!in.readBoolean()) {
      return whole(file);
    }
    return new FileSlice(
        file,
        number(in),
        number(in),
        new Share(number(in), number(in), number(in) == 1),
        new LineNumbers(number(in), number(in), number(in)));
  }

  private static SourceFile readEntry(DataInput in, SourceFile archive) throws IOException {
    boolean inZip = in.readBoolean();
    String entry = Text.readString(in);
    if (!inZip) {
      return Serialized.decode(entry, SourceFile.class);
    }
    return SourceFile.of(
        new ZipMember(archive, entry, number(in), number(in), (int) number(in), number(in)),
        number(in));
  }

  private static long number(DataInput in) throws IOException {
    return WritableUtils.readVLong(in);
  }
}
