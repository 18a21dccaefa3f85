package io.github.inputformats.compress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.storage.BulkStream;
import io.github.inputformats.testing.Samples;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.junit.jupiter.api.Test;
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
            new BulkStream() {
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
    assertThatThrownBy(() -> decompress(codec, Samples.concat(packed, "more".getBytes(UTF_8))))
        .isInstanceOf(IOException.class);
    assertThatThrownBy(
            () ->
                decompress(codec, Samples.concat(packed, Arrays.copyOf(packed, 2), new byte[] {1})))
        .isInstanceOf(IOException.class);
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "BZIP2", "DEFLATE"})
  void aFlippedBitFailsTheChecksum(Compression codec) {
    byte[] packed = Samples.compress(codec, PLAIN);
    packed[packed.length / 2] ^= 4;
    assertThatThrownBy(() -> decompress(codec, packed)).isInstanceOf(IOException.class);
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
      assertThatThrownBy(
              () ->
                  decompress(
                      Compression.LZ4, Arrays.copyOf(lz4.toByteArray(), lz4.size() - missing)))
          .isInstanceOf(IOException.class);
      assertThatThrownBy(
              () ->
                  decompress(
                      Compression.SNAPPY,
                      Arrays.copyOf(snappy.toByteArray(), snappy.size() - missing)))
          .isInstanceOf(IOException.class);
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
