package io.github.inputformats.internal.inspect.guess;

import io.github.inputformats.internal.layout.field.Endian;
import java.util.Optional;

/** Uncompressed WAVE audio, whose rows hold one sample of each channel. */
final class WaveAudio {
  private static final int INTEGERS = 1;
  private static final int FLOATS = 3;

  /** The format code which says that the real code comes later in the header. */
  private static final int EXTENSIBLE = 0xFFFE;

  /** A chunk starts with its name and its size. */
  private static final int CHUNK_HEADER = 8;

  /** The chunk that may follow the audio, with its title and the like. */
  private static final String TAGS = "LIST";

  private WaveAudio() {}

  static Optional<Guess> in(FileSample file) {
    if (!file.has(0, "RIFF") || !file.has(8, "WAVE")) {
      return Optional.empty();
    }
    int format = (int) Math.min(file.bytes.length, chunk(file, "fmt ")) + CHUNK_HEADER;
    long data = chunk(file, "data");
    long stated = file.number(format, 2, Endian.LITTLE);
    long coding = stated == EXTENSIBLE ? file.number(format + 24, 2, Endian.LITTLE) : stated;
    long channels = file.number(format + 2, 2, Endian.LITTLE);
    long frame = file.number(format + 12, 2, Endian.LITTLE);
    if (data >= file.bytes.length
        || channels == 0
        || frame == 0
        || frame % channels != 0
        || (coding != INTEGERS && coding != FLOATS)) {
      return Optional.empty();
    }
    // A sample of 12 or 20 bits fills whole bytes, so the frame gives its width.
    String sample = type(coding, Byte.SIZE * frame / channels);
    long size = file.number((int) data + 4, 4, Endian.LITTLE);
    boolean isUnfinished = isUnfinished(file, (int) data, size);
    // The expect clauses refuse any other file in the folder that these options would misread.
    Guess guess =
        Guess.of(
                "fixedlength",
                "It is WAVE audio of %s rows a second."
                    .formatted(file.number(format + 4, 4, Endian.LITTLE)))
            .with("byteOrder", "little")
            .with(
                "header",
                "coding uint16 at %s expect %s, channel_count uint16 expect %s, frame_bytes uint16 at %s expect %s, _ text(4) at %s expect 'data', data_bytes uint32%s"
                    .formatted(
                        format,
                        stated,
                        channels,
                        format + 12,
                        frame,
                        data,
                        isUnfinished ? " expect " + size : ""))
            .with("layout", "channels " + sample + "[" + channels + "]");
    return Optional.of(
        isUnfinished
            ? guess.noting("Its header gives no length, so the samples are read to the file's end.")
            : guess
                .with("recordCount", "data_bytes / " + frame)
                .with("extraBytes", "ignore")
                .noting("Tags may follow the samples, and extraBytes leaves those out."));
  }

  /** Whether the recorder never finished the file: it has no sizes filled in, and no tags. */
  private static boolean isUnfinished(FileSample file, int data, long dataBytes) {
    return (dataBytes == 0 || dataBytes == 0xFFFFFFFFL)
        && !file.hasSize(CHUNK_HEADER + file.number(4, 4, Endian.LITTLE))
        && !file.has(data + CHUNK_HEADER, TAGS);
  }

  private static String type(long coding, long bits) {
    if (coding == FLOATS) {
      return "float" + bits;
    }
    return bits == Byte.SIZE ? "uint8" : "int" + bits;
  }

  /** The offset of a chunk, or one past the bytes at hand if it is not in them. */
  private static long chunk(FileSample file, String name) {
    long at = 12;
    while (at < file.bytes.length && !file.has((int) at, name)) {
      // A chunk of odd size is padded.
      at += CHUNK_HEADER + ((file.number((int) at + 4, 4, Endian.LITTLE) + 1) & -2);
    }
    return at;
  }
}
