package io.github.inputformats.internal.format.sequencefile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.testing.FormatContract;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MD5Hash;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.Writable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SequenceFileTest extends FormatContract {
  private static final AtomicBoolean INITIALISED = new AtomicBoolean();

  private static Read sequence(Object... options) {
    return Read.of(new SequenceFileFormat(), options);
  }

  private static byte[] numbered(Compression codec, CompressionType type, int count, int perSync) {
    return Samples.sequenceFile(
        codec,
        type,
        perSync,
        LongStream.range(0, count).mapToObj(LongWritable::new).toList(),
        IntStream.range(0, count).mapToObj(i -> new Text("é".repeat(i % 90))).toList());
  }

  private Path pairs(String name, Writable key, Writable... values) {
    return Samples.write(
        dir,
        name,
        Samples.sequenceFile(
            Compression.NONE,
            CompressionType.NONE,
            99,
            Collections.nCopies(values.length, key),
            List.of(values)));
  }

  @Override
  protected Read read() {
    return sequence();
  }

  @Override
  protected byte[] file(List<String> words) {
    return Samples.sequenceFile(
        Compression.NONE,
        CompressionType.NONE,
        3,
        Collections.nCopies(words.size(), new IntWritable(1)),
        words.stream().map(Text::new).toList());
  }

  @Override
  protected boolean takesCompression() {
    return false;
  }

  @ParameterizedTest
  @EnumSource(value = Compression.class, names = "AUTO", mode = EnumSource.Mode.EXCLUDE)
  void everyCodecAndModeAtManySplitSizes(Compression codec) throws IOException {
    List<List<Object>> expected =
        IntStream.range(0, 100)
            .mapToObj(i -> List.<Object>of((long) i, "é".repeat(i % 90)))
            .toList();
    for (CompressionType type : List.of(CompressionType.RECORD, CompressionType.BLOCK)) {
      Path file = Samples.write(dir, "a", numbered(codec, type, 100, 13));
      for (int split : new int[] {19, 21, 200, 1001, 1 << 20}) {
        assertThat(sequence("maxPartitionBytes", split).inBlocksOf(split, 5).run(file).values())
            .isEqualTo(expected);
      }
      // Hadoop reads zstd only through its native library.
      assertThat(codec == Compression.ZSTD ? expected : byHadoop(file)).isEqualTo(expected);
    }
  }

  private static List<List<Object>> byHadoop(Path file) throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    try (SequenceFile.Reader reader =
        new SequenceFile.Reader(
            Read.CONF, SequenceFile.Reader.file(new org.apache.hadoop.fs.Path(file.toString())))) {
      LongWritable key = new LongWritable();
      for (Text value = new Text(); reader.next(key, value); ) {
        rows.add(List.of(key.get(), value.toString()));
      }
    }
    return rows;
  }

  @ParameterizedTest
  @EnumSource(CompressionType.class)
  void everyCutFailsUnlessItFallsBetweenRecords(CompressionType type) {
    byte[] bytes =
        numbered(
            type == CompressionType.NONE ? Compression.NONE : Compression.DEFLATE, type, 12, 5);
    List<Read.Row> rows = sequence().run(Samples.write(dir, "a", bytes)).rows();
    Set<Long> borders = rows.stream().map(Read.Row::offset).collect(Collectors.toSet());
    if (type != CompressionType.BLOCK) {
      Stream.of(5, 10)
          .forEach(afterSync -> borders.add(rows.get(afterSync).offset() - Header.SYNC_BYTES));
    }
    for (long length = 0; length < bytes.length; length++) {
      Path cut = Samples.write(dir, "cut", Arrays.copyOf(bytes, (int) length));
      long end = length;
      for (Read read : List.of(sequence(), sequence("maxPartitionBytes", 50))) {
        if (borders.contains(length)) {
          assertThat(read.run(cut).rows())
              .isEqualTo(rows.stream().filter(row -> row.offset() < end).toList());
        } else {
          assertThatThrownBy(() -> read.run(cut), "cut at %d", length)
              .isInstanceOf(CorruptFileException.class)
              .hasMessageContainingAll(cut.toString(), "offset");
        }
      }
    }
  }

  @Test
  void hadoopsScalarsAreTyped() {
    Map<Writable, Object> expected =
        Map.of(
            new BooleanWritable(true),
            true,
            new ByteWritable((byte) -2),
            -2L,
            new ShortWritable((short) -300),
            -300L,
            new IntWritable(Integer.MIN_VALUE),
            (long) Integer.MIN_VALUE,
            new VIntWritable(-70_000),
            -70_000L,
            new VLongWritable(Long.MIN_VALUE),
            Long.MIN_VALUE,
            new FloatWritable(-1.5f),
            -1.5f,
            new DoubleWritable(1e300),
            1e300,
            new Text("x".repeat(300)),
            "x".repeat(300));
    expected.forEach(
        (writable, value) ->
            assertThat(sequence().run(pairs("a", NullWritable.get(), writable)).values())
                .containsExactly(Arrays.asList(null, value)));
    Writable[] bytes =
        Stream.of("FF".repeat(8), "01", "", "0200")
            .map(hex -> new BytesWritable(Samples.hex(hex)))
            .toArray(Writable[]::new);
    assertThat(sequence().run(pairs("b", new IntWritable(7), bytes)).values())
        .extracting(row -> row.get(1))
        .containsExactly("ff".repeat(8), "01", "", "0200");
  }

  @Test
  void otherClassesStaySerializedUnlessTextIsAskedFor() {
    Path file = pairs("a", new IntWritable(7), new MD5Hash(new byte[16]));
    assertThat(sequence().run(file).values()).containsExactly(List.of(7L, "00".repeat(16)));
    assertThat(sequence("as", "text").run(file).values())
        .containsExactly(List.of("7", "0".repeat(32)));
    assertThat(sequence("as", "binary").run(pairs("b", new IntWritable(7), new Text("a"))).values())
        .containsExactly(List.of("00000007", "0161"));
  }

  /** Says when it is initialised. */
  static final class NotWritable {
    static {
      INITIALISED.set(true);
    }

    private NotWritable() {}
  }

  @Test
  void aClassThatIsNoWritableIsNeverInitialised() throws IOException {
    String stored = Files.readString(pairs("a", new IntWritable(7), new Text("a")), ISO_8859_1);
    Function<String, Path> naming =
        name ->
            Samples.write(
                dir,
                "b",
                stored
                    .replace("\u0019" + Text.class.getName(), (char) name.length() + name)
                    .getBytes(ISO_8859_1));
    Path file = naming.apply(NotWritable.class.getName());
    assertThat(sequence().run(file).values()).containsExactly(List.of(7L, "0161"));
    assertThatThrownBy(() -> sequence("as", "text").run(file))
        .hasMessageContaining("not a Writable");
    assertThat(INITIALISED).isFalse();
    assertThatThrownBy(() -> sequence("as", "text").run(naming.apply("no.Such")))
        .hasMessageContainingAll("no.Such", "not found");
  }

  @Test
  void filesOfDifferentTypesAreBothNamed() {
    pairs("first", new IntWritable(1), new Text("a"));
    pairs("second", new LongWritable(1), new Text("a"));
    assertThatThrownBy(() -> sequence("ignoreCorruptFiles", true).run(dir))
        .hasMessageContainingAll("first", "second", "IntWritable", "LongWritable");
  }

  @Test
  void absurdAndOversizedLengthsAllocateNothing() throws IOException {
    Path file = pairs("a", NullWritable.get(), new Text("a"));
    byte[] bytes = Files.readAllBytes(file);
    ByteBuffer.wrap(bytes).putInt(bytes.length - 10, Integer.MAX_VALUE);
    assertThatThrownBy(() -> sequence().run(Samples.write(dir, "b", bytes)))
        .isInstanceOf(CorruptFileException.class)
        .hasMessageContaining("offset " + (bytes.length - 10));
    ByteBuffer.wrap(bytes).putInt(bytes.length - 10, (128 << 20) + 1);
    Path oversized = Samples.sparse(dir, "c", bytes, 200 << 20);
    assertThatThrownBy(() -> sequence().run(oversized)).hasMessageContaining("maxRecordBytes");
    assertThatThrownBy(() -> sequence().run(Samples.write(dir, "d", "PAR1....")))
        .hasMessageContainingAll("not a SequenceFile", "50 41 52 31");
  }

  @Test
  void aMapFileIsOneFile() throws IOException {
    for (int part = 0; part < 2; part++) {
      try (MapFile.Writer writer =
          new MapFile.Writer(
              Read.CONF,
              new org.apache.hadoop.fs.Path(dir + "/part-" + part),
              MapFile.Writer.keyClass(IntWritable.class),
              MapFile.Writer.valueClass(Text.class))) {
        writer.append(new IntWritable(part), new Text("v"));
      }
    }
    assertThat(sequence().run(dir).firstColumn()).containsExactly(0L, 1L);
    assertThat(sequence().run(dir.resolve("part-1")).firstColumn()).containsExactly(1L);
    pairs("part-1/more", new IntWritable(9), new Text("v"));
    assertThatThrownBy(() -> sequence().run(dir)).hasMessageContaining("subdirectory");
  }

  @Test
  void aLayoutDecodesValuesOfItsLength() {
    Path file =
        pairs(
            "a",
            new Text("k"),
            new BytesWritable(Samples.hex("0102 41")),
            new BytesWritable(Samples.hex("01")),
            new BytesWritable(Samples.hex("0003 42")));
    Read read = sequence("layout", "n int16 big, tag text(1)");
    assertThatThrownBy(() -> read.run(file))
        .hasMessageContaining("length 1, but recordLength is 3");
    assertThat(read.with(LayoutOptions.MODE, "dropmalformed").run(file).values())
        .containsExactly(List.of("k", 258L, "A"), List.of("k", 3L, "B"));
    assertThat(read.with(LayoutOptions.MODE, "permissive").run(file).values().get(1))
        .containsExactly("k", null, null, "01");
  }
}
