package io.github.inputformats.internal.io.compress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.format.wholefile.WholeFileFormat;
import io.github.inputformats.internal.io.BulkStream;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.xerial.snappy.SnappyFramedOutputStream;

class CompressionTest {
  private static final byte[] PLAIN =
      new Random(2)
          .ints(200_000, 0, 999)
          .mapToObj(Integer::toString)
          .collect(joining(" "))
          .getBytes(UTF_8);

  /** Gives three bytes a read, and never says that any are available. */
  private static byte[] decompress(Compression codec, byte[] packed) throws IOException {
    InputStream source = new ByteArrayInputStream(packed);
    try (InputStream in =
        codec.decompress(
            new BulkStream(() -> {}) {
              @Override
              protected int readSome(byte[] into, int at, int length) throws IOException {
                return source.read(into, at, Math.min(3, length));
              }
            },
            100)) {
      return in.readAllBytes();
    }
  }

  @ParameterizedTest
  @FieldSource("io.github.inputformats.testing.Samples#CODECS")
  void joinedStreamsAreReadToTheEndAndOtherDataAfterThemIsNot(Compression codec)
      throws IOException {
    byte[] packed = Samples.compress(codec, PLAIN);
    assertThat(
            decompress(codec, Samples.concat(packed, Samples.compress(codec, new byte[0]), packed)))
        .isEqualTo(Samples.concat(PLAIN, PLAIN));
    assertDamaged(codec, Samples.concat(packed, "more".getBytes(UTF_8)));
    assertDamaged(codec, Samples.concat(packed, Arrays.copyOf(packed, 2), new byte[] {1}));
  }

  @TempDir Path dir;

  private void assertDamaged(Compression codec, byte[] packed) {
    Path file = Samples.write(dir, "a" + codec.extension(), packed);
    assertThatThrownBy(() -> Read.of(new WholeFileFormat(), "compression", "auto").run(file))
        .isInstanceOf(CorruptFileException.class)
        .hasMessageContainingAll(file.toString(), codec + " data is cut or damaged");
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "BZIP2", "DEFLATE", "ZSTD"})
  void aFlippedBitFailsTheChecksum(Compression codec) {
    byte[] noise = new byte[2000];
    new Random(1).nextBytes(noise);
    // Noise is stored as it is, where only a checksum can show a change.
    for (byte[] plain : List.of(PLAIN, noise)) {
      byte[] packed = Samples.compress(codec, plain);
      packed[packed.length / 2] ^= 4;
      assertDamaged(codec, packed);
    }
  }

  @Test
  void aFileOfBgzipMustEndWithItsEmptyBlock() throws IOException {
    // What bgzip writes for "one\n": a block of data, then the empty one.
    byte[] block =
        HexFormat.of()
            .parseHex("1f8b08040000000000ff0600424302002200010400fbff6f6e650a9fa817f804000000");
    byte[] end =
        HexFormat.of().parseHex("1f8b08040000000000ff0600424302001b0003000000000000000000");
    assertThat(decompress(Compression.GZIP, Samples.concat(block, end, block, end)))
        .isEqualTo("one\none\n".getBytes(UTF_8));
    assertThat(decompress(Compression.GZIP, end)).isEmpty();
    assertDamaged(Compression.GZIP, block);
    assertDamaged(Compression.GZIP, Samples.concat(block, end, block));
  }

  @Test
  void zstdsLargestWindowIsRead() throws IOException {
    byte[] packed = Samples.through(out -> new ZstdOutputStreamNoFinalizer(out), PLAIN);
    // The window's size follows the magic and the flags. This is what zstd --long=31 writes to a
    // pipe.
    packed[5] = (byte) ((31 - 10) << 3);
    assertThat(decompress(Compression.ZSTD, packed)).isEqualTo(PLAIN);
  }

  @Test
  void bzip2WhoseBlocksHoldAMarkersBitsIsReadAtEverySplit() {
    String letters = "\"#')/1347:=>ACFGIKLO";
    Random random = new Random(3);
    List<String> lines =
        Stream.generate(
                () ->
                    random
                        .ints(60, 0, letters.length() - 1)
                        .mapToObj(i -> "" + letters.charAt(i))
                        .collect(joining()))
            .limit(4000)
            .toList();
    byte[] packed = Samples.compress(Compression.BZIP2, String.join("O", lines).getBytes(UTF_8));
    String marker = new BigInteger("314159265359", 16).toString(2);
    assertThat(new BigInteger(packed).toString(2).split(marker))
        .as("a false marker in each of three blocks")
        .hasSize(7);
    Path file = Samples.write(dir, "a.bz2", packed);

    for (int split : new int[] {packed.length, packed.length / 2, 9000}) {
      assertThat(
              Read.of(new LinesFormat(), "lineSep", "O", "maxPartitionBytes", split)
                  .run(file)
                  .firstColumn())
          .isEqualTo(lines);
    }
    try (Bzip2Stream fromInside =
        new Bzip2Stream(
            new ByteArrayInputStream(packed, 10, packed.length), 10, packed.length, 100)) {
      assertThat(String.join("O", lines)).endsWith(new String(fromInside.readAllBytes(), UTF_8));
      assertThat(fromInside.blockPosition()).isGreaterThan(packed.length / 2);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void aDamagedBzip2BlockIsNoticedAtEverySplit() {
    byte[] packed =
        Samples.compress(
            Compression.BZIP2, new String(PLAIN, UTF_8).replace(' ', '\n').getBytes(UTF_8));
    Random random = new Random(4);
    for (int round = 0; round < 12; round++) {
      byte[] damaged = packed.clone();
      damaged[random.nextInt(10, packed.length - 10)] ^= 16;
      Read read = Read.of(new LinesFormat(), "maxPartitionBytes", random.nextInt(5000, 90_000));
      assertThatThrownBy(() -> read.run(Samples.write(dir, "a.bz2", damaged)))
          .hasMessageContaining("bzip2 data is cut or damaged");
    }
  }

  @Test
  void ordinaryDataThatStartsLikeACodecIsRead() {
    Random random = new Random(5);
    for (String start :
        List.of(
            "1F8B",
            "1F8B08",
            "1F8B0800",
            "425A68",
            "425A6839",
            "504B3030",
            "504B0304",
            "789C",
            "7801",
            "785E")) {
      for (int round = 0; round < 60; round++) {
        ByteBuffer data = ByteBuffer.allocate(4 << round % 12).order(ByteOrder.LITTLE_ENDIAN);
        while (data.hasRemaining()) {
          data.putInt(round % 5 == 0 ? 0x61616161 : random.nextInt(1 << 6 * (round % 5)));
        }
        Path file = Samples.write(dir, "a", data.put(0, Samples.hex(start)).array());
        assertThat(Read.of(new FixedLengthFormat(), "recordLength", 4).run(file).rows())
            .hasSize(data.capacity() / 4);
      }
    }
  }

  @Test
  void theCommandLineToolsFramesAreRead() throws IOException {
    ByteArrayOutputStream lz4 = new ByteArrayOutputStream();
    ByteArrayOutputStream snappy = new ByteArrayOutputStream();
    try (OutputStream first = new LZ4FrameOutputStream(lz4);
        OutputStream second = new SnappyFramedOutputStream(snappy)) {
      first.write(PLAIN);
      second.write(PLAIN);
    }
    assertThat(decompress(Compression.LZ4, lz4.toByteArray())).isEqualTo(PLAIN);
    // Two linked blocks: the second starts by repeating the eight bytes of the first.
    byte[] linked =
        Samples.hex(
            "04224D18 4040C0 08000080 6162636465666768 09000000 040800 503132333435 00000000");
    assertThat(new String(decompress(Compression.LZ4, linked), UTF_8))
        .isEqualTo("abcdefghabcdefgh12345");
    for (int missing : new int[] {1, 4, 6, 8, 9, 1000}) {
      assertDamaged(Compression.LZ4, Arrays.copyOf(lz4.toByteArray(), lz4.size() - missing));
      assertDamaged(
          Compression.SNAPPY, Arrays.copyOf(snappy.toByteArray(), snappy.size() - missing));
    }
    assertThat(decompress(Compression.SNAPPY, snappy.toByteArray())).isEqualTo(PLAIN);
  }

  @Test
  void extensionsChooseTheCodec() {
    assertThat(Stream.of("a.bgz", "a.GZ", "a.gz/b", "a.zst").map(Compression.AUTO::of))
        .containsExactly(Compression.GZIP, Compression.GZIP, Compression.NONE, Compression.ZSTD);
    Stream.of("a.xz", "a.tar", "a.tar.gz")
        .forEach(
            name ->
                assertThatThrownBy(() -> Compression.AUTO.of(name)).hasMessageContaining("Unpack"));
  }
}
