package io.github.inputformats.internal.io.compress;

import java.io.IOException;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;

/** One block of lz4, with no frame. This is the only class that needs lz4-java. */
final class Lz4Blocks {
  private static final int LARGEST_RATIO = 255;

  private Lz4Blocks() {}

  static ByteBuffer expand(byte[] block, int most) throws IOException {
    byte[] out = new byte[(int) Math.min(most, (long) block.length * LARGEST_RATIO)];
    try {
      return ByteBuffer.wrap(
          out, 0, LZ4Factory.fastestInstance().safeDecompressor().decompress(block, out));
    } catch (LZ4Exception e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
