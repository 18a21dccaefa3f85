package io.github.inputformats.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.inputformats.compress.Compression;
import io.github.inputformats.sequencefile.SequenceFileWriters;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Writable;

/** Small files for tests, compressed by writers other than ours. */
public final class Samples {
  public static final List<Compression> CODECS =
      List.copyOf(EnumSet.range(Compression.GZIP, Compression.DEFLATE));

  private Samples() {}

  public static byte[] hex(String hex) {
    return HexFormat.of().parseHex(hex.replace(" ", ""));
  }

  public static Path write(Path directory, String name, String text) {
    return write(directory, name, text.getBytes(UTF_8));
  }

  public static Path write(Path directory, String name, byte[] bytes) {
    try {
      Files.createDirectories(directory.resolve(name).getParent());
      return Files.write(directory.resolve(name), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Path sparse(Path directory, String name, byte[] start, long length)
      throws IOException {
    Path file = write(directory, name, start);
    try (RandomAccessFile grown = new RandomAccessFile(file.toFile(), "rw")) {
      grown.setLength(length);
    }
    return file;
  }

  public static byte[] compress(Compression codec, byte[] plain) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out =
        codec == Compression.BZIP2
            ? new BZip2CompressorOutputStream(packed, 1)
            : codec.compress(packed, Read.CONF)) {
      out.write(plain);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }

  public static byte[] concat(byte[]... parts) {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(joined::writeBytes);
    return joined.toByteArray();
  }

  /** A SequenceFile from Hadoop's writer, with a sync mark after every few pairs. */
  public static byte[] sequenceFile(
      Compression codec,
      SequenceFile.CompressionType type,
      int pairsPerSync,
      List<? extends Writable> keys,
      List<? extends Writable> values) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (SequenceFile.Writer writer =
        SequenceFileWriters.open(
            out, Read.CONF, keys.get(0).getClass(), values.get(0).getClass(), codec, type)) {
      for (int i = 0; i < keys.size(); i++) {
        writer.append(keys.get(i), values.get(i));
        if (i % pairsPerSync == pairsPerSync - 1) {
          writer.sync();
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }
}
