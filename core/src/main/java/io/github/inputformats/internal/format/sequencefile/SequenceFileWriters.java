package io.github.inputformats.internal.format.sequencefile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.inputformats.internal.io.compress.Compression;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.compress.CompressionCodec;

/** Hadoop's own SequenceFile writer, with any of our codecs and no native library. */
public final class SequenceFileWriters {
  private SequenceFileWriters() {}

  /** A writer to {@code out}, which the caller closes after the writer. */
  public static SequenceFile.Writer open(
      OutputStream out,
      Configuration conf,
      Class<?> keyClass,
      Class<?> valueClass,
      Compression compression,
      SequenceFile.CompressionType type)
      throws IOException {
    CompressionCodec codec =
        compression.portableHadoopCodec(conf).orElseGet(() -> new StandInCodec(compression, conf));
    HeaderFix fixed = new HeaderFix(out);
    SequenceFile.Writer writer =
        SequenceFile.createWriter(
            conf,
            SequenceFile.Writer.stream(new FSDataOutputStream(fixed, null)),
            SequenceFile.Writer.keyClass(keyClass),
            SequenceFile.Writer.valueClass(valueClass),
            compression == Compression.NONE
                ? SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE)
                : SequenceFile.Writer.compression(type, codec));
    fixed.release(compression.hadoopCodec());
    return writer;
  }

  /**
   * Hadoop's writer puts the class name of our stand-in codec in the header. This stream replaces
   * it with the name of Hadoop's own codec, which readers need.
   */
  private static final class HeaderFix extends FilterOutputStream {
    private final OutputStream target;
    private final ByteArrayOutputStream header = new ByteArrayOutputStream();

    HeaderFix(OutputStream target) {
      super(target);
      this.target = target;
      out = header;
    }

    void release(String codecName) throws IOException {
      target.write(
          header
              .toString(ISO_8859_1)
              .replace(serialized(StandInCodec.class.getName()), serialized(codecName))
              .getBytes(ISO_8859_1));
      out = target;
    }

    /** A name of under 128 bytes is written as one byte of length, then itself. */
    private static String serialized(String name) {
      return (char) name.length() + name;
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      out.write(bytes, from, length);
    }
  }
}
