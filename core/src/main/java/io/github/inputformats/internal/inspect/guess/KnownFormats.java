package io.github.inputformats.internal.inspect.guess;

import static java.util.stream.Collectors.joining;

import io.github.inputformats.internal.layout.field.Endian;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Guesses the well-known formats that a file's first bytes identify. */
final class KnownFormats {
  private static final Map<String, String> WHOLE_FILES =
      Map.of(
          "\u0089PNG",
          "a PNG image",
          "\u00FF\u00D8\u00FF\u00E0",
          "a JPEG image",
          "\u00FF\u00D8\u00FF\u00E1",
          "a JPEG image",
          "GIF8",
          "a GIF image",
          "%PDF-",
          "a PDF document",
          "\u007FELF",
          "a program");

  /** The layout type for each of SEG-Y's sample format codes. */
  private static final Map<Long, String> SEISMIC_TYPES =
      Map.of(1L, "ibm32", 2L, "int32", 3L, "int16", 5L, "float32", 6L, "float64", 8L, "int8");

  private static final Map<Long, String> IDX_TYPES =
      Map.of(8L, "uint8", 9L, "int8", 11L, "int16", 12L, "int32", 13L, "float32", 14L, "float64");

  private final FileSample file;

  private KnownFormats(FileSample file) {
    this.file = file;
  }

  static List<Guess> in(FileSample file) {
    KnownFormats known = new KnownFormats(file);
    Stream<Guess> named =
        Stream.of(
                known.selfDescribing(),
                known.lidar(),
                known.idx(),
                known.triangles(),
                known.vectors(),
                WaveAudio.in(file),
                DbaseTable.in(file))
            .flatMap(Optional::stream);
    Stream<Guess> inEitherOrder =
        Stream.of(Endian.values())
            .flatMap(
                order -> Stream.of(known.pcap(order), known.pcapng(order), known.seismic(order)))
            .flatMap(Optional::stream);
    return Stream.concat(named, inEitherOrder).toList();
  }

  private Optional<Guess> selfDescribing() {
    if (file.has(0, "\u0093NUMPY")) {
      return Optional.of(Guess.of("npy", "It starts as numpy's .npy files do."));
    }
    if (file.has(0, "SEQ")) {
      return Optional.of(Guess.of("sequencefile", "It starts as a SequenceFile does."));
    }
    if (file.has(0, "PAR1\u0015")) {
      return Optional.of(Guess.of("parquet", "It starts as a Parquet file does."));
    }
    return WHOLE_FILES.entrySet().stream()
        .filter(kind -> file.has(0, kind.getKey()))
        .findFirst()
        .map(kind -> Guess.of("wholefile", "It is " + kind.getValue() + ", which has no records."));
  }

  private Optional<Guess> pcap(Endian order) {
    long magic = file.number(0, 4, order);
    if (magic != 0xA1B2C3D4L && magic != 0xA1B23C4DL) {
      return Optional.empty();
    }
    Guess guess =
        Guess.of("variablelength", "It starts as a pcap capture does.")
            .with("byteOrder", order.word())
            .with("headerBytes", 24)
            .with(
                "prefix",
                "seconds uint32, %s uint32, captured uint32, original uint32"
                    .formatted(magic == 0xA1B2C3D4L ? "micros" : "nanos"))
            .with("recordLength", "captured");
    return Optional.of(guess);
  }

  private Optional<Guess> pcapng(Endian order) {
    if (!file.has(0, "\n\r\r\n") || file.number(8, 4, order) != 0x1A2B3C4DL) {
      return Optional.empty();
    }
    Guess guess =
        Guess.of(
                "variablelength",
                "It starts as a pcapng capture does. A row is a block, and those of type 6 are packets.")
            .with("byteOrder", order.word())
            .with("prefix", "type uint32, length uint32")
            .with("recordLength", "length - 8");
    return Optional.of(guess);
  }

  /** A binary STL file has no signature, but its count of triangles must agree with its size. */
  private Optional<Guess> triangles() {
    long count = file.number(80, 4, Endian.LITTLE);
    return Optional.of(
            Guess.of("fixedlength", "Its header and its size are those of a binary STL mesh.")
                .with("byteOrder", "little")
                .with("header", "triangles uint32 at 80")
                .with("recordCount", "triangles")
                .with("layout", "normal float32[3], corners float32[3][3], attributes uint16"))
        .filter(any -> count > 0 && file.hasSize(84 + 50 * count));
  }

  /** Vectors that each start with their number of elements, as in an fvecs file. */
  private Optional<Guess> vectors() {
    long count = file.number(0, 4, Endian.LITTLE);
    long length = 4 + count * Float.BYTES;
    boolean repeats =
        count > 1
            && file.size.orElse(1) % length == 0
            && 3 * length <= file.bytes.length
            && file.number(4, 4, Endian.LITTLE) != count
            && LongStream.range(0, file.bytes.length / length)
                .allMatch(row -> file.number((int) (row * length), 4, Endian.LITTLE) == count);
    return Optional.of(
            Guess.of(
                    "fixedlength",
                    "Each record starts with its number of elements. They may be int32, and not float32.")
                .with("byteOrder", "little")
                .with("layout", "_ int32 expect %s, vector float32[%<s]".formatted(count)))
        .filter(any -> repeats);
  }

  private Optional<Guess> lidar() {
    if (!file.has(0, "LASF")) {
      return Optional.empty();
    }
    boolean isNewer = file.number(25, 1, Endian.LITTLE) >= 4;
    return Optional.of(
        Guess.of(
                "fixedlength",
                "It starts as a LAS lidar file does. A coordinate is X * _header.scale[0] + _header.offset[0].")
            .with("byteOrder", "little")
            .with(
                "header",
                "start uint32 at 96, size uint16 at 105, scale float64[3] at 131, offset float64[3], points "
                    + (isNewer ? "uint64 at 247" : "uint32 at 107"))
            .with("headerBytes", "start")
            .with("recordLength", "size")
            .with("recordCount", "points")
            .with("extraBytes", "ignore")
            .with("layout", "X int32, Y int32, Z int32, intensity uint16"));
  }

  /** SEG-Y has no signature, but its header must agree with its size. */
  private Optional<Guess> seismic(Endian order) {
    String type = SEISMIC_TYPES.get(file.number(3224, 2, order));
    long samples = file.number(3220, 2, order);
    long header = 3600 + 3200 * file.number(3504, 2, order);
    if (type == null
        || samples == 0
        || file.size.orElse(0) <= header
        || (file.size.getAsLong() - header) % (240 + samples * DraftField.bytesOf(type)) != 0) {
      return Optional.empty();
    }
    return Optional.of(
        Guess.of("fixedlength", "Its header and its size are those of SEG-Y seismic traces.")
            .with("byteOrder", order.word())
            .with("headerBytes", header)
            .with("recordLength", 240 + samples * DraftField.bytesOf(type))
            .with(
                "layout",
                "trace int32, cdp int32 at 20, source_x int32 at 72, source_y int32, samples %s[%s] at 240"
                    .formatted(type, samples)));
  }

  /** Recognises IDX, the format of the MNIST images. */
  private Optional<Guess> idx() {
    String type = IDX_TYPES.get(file.number(0, 3, Endian.BIG));
    int axes = (int) file.number(3, 1, Endian.BIG);
    if (type == null || axes < 1 || axes > 4) {
      return Optional.empty();
    }
    long[] shape =
        IntStream.range(0, axes)
            .mapToLong(axis -> file.number(4 + 4 * axis, 4, Endian.BIG))
            .toArray();
    double size =
        4
            + 4 * axes
            + LongStream.of(shape)
                .asDoubleStream()
                .reduce(DraftField.bytesOf(type), (bytes, length) -> bytes * length);
    if (file.size.isPresent() ? !file.hasSize((long) size) : size < file.bytes.length) {
      return Optional.empty();
    }
    return Optional.of(
        Guess.of("fixedlength", "It starts as an IDX array does.")
            .with("byteOrder", "big")
            .with("headerBytes", 4 + 4 * axes)
            .with(
                "layout",
                "value "
                    + type
                    + LongStream.of(shape)
                        .skip(1)
                        .mapToObj(length -> "[" + length + "]")
                        .collect(joining())));
  }
}
