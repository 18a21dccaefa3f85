package io.github.inputformats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.format.nline.NLineFormat;
import io.github.inputformats.internal.format.npy.NpyFormat;
import io.github.inputformats.internal.format.sequencefile.SequenceFileFormat;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.testing.Effort;
import io.github.inputformats.testing.Frames;
import io.github.inputformats.testing.RandomLayouts;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.Writable;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Seeded mutation of each parser's input. The outcome must be rows or one of our errors: any other
 * exception, a hang, or an allocation past this JVM's 512 MiB fails.
 */
@Timeout(value = 1, unit = TimeUnit.HOURS, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FuzzTest {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", Effort.rounds(200, 3000));
  private static final Duration LONGEST_ROUND = Duration.ofSeconds(20);
  private static final String COPYBOOK =
      """
             01 REC.
            * comment
                05 N PIC S9(2) COMP-3 VALUE 'a'.
                   88 NONE VALUE 0.
                05 G SIGN LEADING SEPARATE.
                   10 A PIC S9(3)V99.
                   10 B REDEFINES A PIC $$,$9.9CR.
                   10 C PIC PP9(4) BINARY.
                   10 FILLER COMP-2.
                05 T OCCURS 1 TO 3 DEPENDING ON N.
                   10 D PIC X(2) OCCURS 2 INDEXED BY I.
      """;
  private static final List<String> PIECES =
      List.of(
          "0",
          "9",
          "38",
          "2147483647",
          "99999999",
          "(",
          ")",
          "<",
          ">",
          "[3]",
          ",",
          ".",
          "'",
          "`",
          "-",
          "\n",
          " ",
          "V",
          "P",
          "S",
          "Z",
          "+",
          " at 1",
          " scale -30",
          " limit f0",
          " carry",
          " null 0",
          " null 'x'",
          " expect 1",
          " bits 1-3",
          " cols 2-5",
          " right",
          " as date days",
          " as date 'yyyyMMdd'",
          "#",
          "x'00'",
          "[2][2]",
          "y",
          "M",
          "e-",
          " skip",
          " and f0 != 2",
          " when f0.f0 in (1, '2')",
          " at f0",
          " SYNC",
          " COMP-6",
          "N",
          "[f0]",
          "[*]",
          ", x text(f0)",
          ", y bytes(*)",
          " when f0 = '1'",
          " OCCURS 2",
          " REDEFINES N",
          " COMP",
          "01 ",
          "FILLER",
          "_");

  private final Random random = new Random(Long.getLong("fuzz.seed", 7));

  @TempDir Path dir;

  private String mutate(String text) {
    StringBuilder mutated = new StringBuilder(text);
    for (int left = random.nextInt(4); left > 0; left--) {
      int at = random.nextInt(mutated.length() + 1);
      mutated.replace(
          at,
          at + random.nextInt(3),
          random.nextInt(5) == 0 ? "" : PIECES.get(random.nextInt(PIECES.size())));
    }
    return mutated.toString();
  }

  private byte[] mutate(byte[] bytes) {
    byte[] mutated =
        Arrays.copyOf(
            bytes, random.nextInt(6) == 0 ? 1 + random.nextInt(bytes.length) : bytes.length);
    for (int left = random.nextInt(4); left > 0; left--) {
      mutated[random.nextInt(mutated.length)] =
          (byte)
              (random.nextBoolean()
                  ? random.nextInt()
                  : Samples.hex("00 FF 7F 80 88 0D 0A")[random.nextInt(7)]);
    }
    return mutated;
  }

  private static void fuzz(Supplier<Runnable> cases) {
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
      Runnable next = cases.get();
      Throwable thrown =
          Assertions.assertTimeoutPreemptively(LONGEST_ROUND, () -> catchThrowable(next::run));
      if (thrown != null && !(thrown instanceof InputException)) {
        throw new AssertionError("Round " + round, thrown);
      }
      refused += thrown == null ? 0 : 1;
    }
    assertThat(refused)
        .as("both outcomes are reached")
        .isBetween(ROUNDS / 20, ROUNDS - ROUNDS / 20);
  }

  /** Decodes noise with the layout, then writes what it gave, which must fit or be refused. */
  private void use(Object... options) {
    int width = Records.layout(options).width();
    if (width > 0 && width < 1 << 16) {
      byte[] record = new byte[width];
      IntStream.range(0, width)
          .forEach(
              i ->
                  record[i] =
                      (byte)
                          (random.nextInt(9) == 0
                              ? random.nextInt()
                              : "0011\u001C ".charAt(random.nextInt(6))));
      List<Object> row =
          Records.raw(
              record, Stream.concat(Stream.of(options), Stream.of("mode", "permissive")).toArray());
      Throwable thrown =
          catchThrowable(() -> Records.encode(row.subList(0, row.size() - 1), options));
      if (thrown != null && !(thrown instanceof InputException)) {
        throw new AssertionError(Arrays.toString(options), thrown);
      }
    }
  }

  @Test
  void layouts() {
    fuzz(
        () -> {
          String layout = mutate(new RandomLayouts(random).fields(2).text());
          return () -> use("layout", layout);
        });
  }

  @Test
  void copybooks() {
    fuzz(
        () -> {
          String copybook = mutate(COPYBOOK);
          return () ->
              use(
                  "copybookText",
                  copybook,
                  "encoding",
                  "US-ASCII",
                  "floatFormat",
                  "ibm",
                  "clauses",
                  random.nextInt(4) == 0
                      ? mutate("A when N in (1, 2) carry, G.B skip")
                      : "A when N != 0",
                  "occurs",
                  random.nextBoolean() ? "fixed" : "variable");
        });
  }

  @Test
  void variableLengthRecords() {
    List<byte[]> records =
        Stream.of("", "02 4142 01 01 43", "00 02 00 02 4445 07", "01 46")
            .map(Samples::hex)
            .toList();
    Map<String, byte[]> seeds =
        new TreeMap<>(
            Map.of(
                "rdw",
                Frames.rdw(records, 3),
                "bdw",
                Frames.bdw(records, 4, 2),
                "fortran",
                Frames.fortran(records),
                "tfrecord",
                Frames.tfrecord(records),
                "varint",
                Frames.varint(records),
                "layout",
                Samples.concat(records.get(1), records.get(1)),
                "prefix",
                Frames.shortPrefix(records)));
    List<String> framings = List.copyOf(seeds.keySet());
    fuzz(
        () -> {
          String framing = framings.get(random.nextInt(framings.size()));
          Path file = Samples.write(dir, "a", mutate(seeds.get(framing)));
          String layout =
              "f0 int8, t text(f0), m uint8, v struct<k int8, b bytes(k)>[m]"
                  + (framing.equals("layout") ? "" : ", rest int8[*]");
          Read read =
              Read.of(
                      new VariableLengthFormat(),
                      "byteOrder",
                      "big",
                      "layout",
                      random.nextInt(4) == 0 ? mutate(layout) : layout,
                      "mode",
                      RecordSchema.Mode.values()[random.nextInt(3)],
                      "maxRecordBytes",
                      random.nextBoolean() ? 12 : 1 << 27,
                      "maxPartitionBytes",
                      1 + random.nextInt(40))
                  .inBlocksOf(1 + random.nextInt(40));
          String expression = random.nextBoolean() ? mutate("(n + 1) * 1 - 1") : "n";
          return () ->
              (framing.equals("prefix")
                      ? read.with(VariableLengthFormat.PREFIX, "n uint16")
                          .with(VariableLengthFormat.RECORD_LENGTH, expression)
                      : read.with(VariableLengthFormat.FRAMING, framing))
                  .run(file);
        });
  }

  @Test
  void sequenceFiles() {
    List<Writable> keys =
        IntStream.range(0, 9).<Writable>mapToObj(i -> new VLongWritable(1L << 7 * i)).toList();
    List<Writable> values =
        IntStream.range(0, 9).<Writable>mapToObj(i -> new Text("é".repeat(i))).toList();
    List<byte[]> seeds =
        new ArrayList<>(
            Collections.nCopies(
                4, Samples.sequenceFile(Compression.NONE, CompressionType.NONE, 4, keys, values)));
    Samples.CODECS.forEach(
        codec ->
            Stream.of(CompressionType.RECORD, CompressionType.BLOCK)
                .forEach(
                    type ->
                        seeds.add(
                            Samples.sequenceFile(codec, type, 5, keys.subList(0, 6), values))));
    fuzz(
        () -> {
          Path file = Samples.write(dir, "a", mutate(seeds.get(random.nextInt(seeds.size()))));
          return () ->
              Read.of(
                      new SequenceFileFormat(),
                      "maxPartitionBytes",
                      50 + random.nextInt(500),
                      "as",
                      List.of("typed", "text", "binary").get(random.nextInt(3)))
                  .run(file);
        });
  }

  @Test
  void linesAndCodecs() {
    fuzz(
        () -> {
          Charset charset =
              Charset.forName(
                  List.of("UTF-8", "UTF-16", "cp037", "Shift_JIS").get(random.nextInt(4)));
          byte[] text = "ab12\r\né -3\n\n𝄞x 7\rlast".getBytes(charset);
          Compression codec =
              random.nextBoolean()
                  ? Compression.NONE
                  : Samples.CODECS.get(random.nextInt(Samples.CODECS.size()));
          Path file =
              Samples.write(dir, "a" + codec.extension(), mutate(Samples.compress(codec, text)));
          Read read =
              Read.of(
                      random.nextBoolean() ? new LinesFormat() : new NLineFormat(),
                      "encoding",
                      charset,
                      "maxPartitionBytes",
                      5 + random.nextInt(60),
                      "footerLines",
                      random.nextInt(2))
                  .inBlocksOf(1 + random.nextInt(40));
          return () ->
              (random.nextBoolean()
                      ? read
                      : read.with(LayoutOptions.LAYOUT, "a text(2), n zoned(2)")
                          .with(LayoutOptions.MODE, RecordSchema.Mode.values()[random.nextInt(3)]))
                  .run(file);
        });
  }

  @Test
  void npyHeaders() {
    String descr =
        "[('a', '<i2', (2,)), ('', '|V1'), (('t', 'b\\x41'), [('c', '>M8[2ms]'), ('d', '|b1')])]";
    fuzz(
        () -> {
          int part = random.nextInt(4);
          byte[] bytes =
              Samples.npy(
                  part == 0 ? mutate(descr) : descr,
                  part == 1 ? mutate("(3, 2)") : "(3, 2)",
                  random.nextBoolean(),
                  new byte[6 * 14]);
          Path file = Samples.write(dir, "a.npy", part > 1 ? mutate(bytes) : bytes);
          return () ->
              Read.of(new NpyFormat(), "maxPartitionBytes", 20 + random.nextInt(200)).run(file);
        });
  }

  @Test
  void filesOwnHeaders() {
    fuzz(
        () -> {
          Path file =
              Samples.write(
                  dir, "a", mutate(Samples.hex("0000000A 0002 0003 FFFF 4142 4344 4546 03")));
          String header = "start uint32, size int16, f0 uint16";
          Read read =
              Read.of(
                  new FixedLengthFormat(),
                  "layout",
                  "v text(2)",
                  "byteOrder",
                  "big",
                  "header",
                  random.nextInt(4) == 0 ? mutate(header) : header,
                  "footer",
                  "n int8",
                  "headerBytes",
                  "start",
                  "recordLength",
                  "size",
                  "recordCount",
                  random.nextInt(4) == 0 ? mutate("f0 * 2 - n") : "n",
                  "maxPartitionBytes",
                  1 + random.nextInt(20));
          return () -> read.run(file);
        });
  }

  @Test
  void archives() {
    Map<String, byte[]> entries =
        new TreeMap<>(
            Map.of("a", "one\n".getBytes(UTF_8), "d/b", "two\n".repeat(30).getBytes(UTF_8)));
    Map<String, byte[]> seeds =
        Map.of("a.zip", Samples.zip(entries), "a.tar", Samples.tar(entries));
    fuzz(
        () -> {
          String name = random.nextBoolean() ? "a.zip" : "a.tar";
          Path file = Samples.write(dir, name, mutate(seeds.get(name)));
          return () -> Read.of(new LinesFormat()).run(file);
        });
  }
}
