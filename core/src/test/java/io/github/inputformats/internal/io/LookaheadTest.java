package io.github.inputformats.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.InputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LookaheadTest {
  @Test
  void theReaderAndEachLookSeeTheFilesBytesWhereverTheLooksStart() throws IOException {
    Random random = new Random(7);
    for (int round = 0; round < 500; round++) {
      byte[] file = new byte[1000];
      random.nextBytes(file);
      int position = random.nextInt(100);
      int lookStart = position + random.nextInt(100);
      Lookahead stream =
          new Lookahead(new ByteArrayInputStream(file, position, file.length), position, lookStart);
      while (position < file.length) {
        position += readAndCompare(stream, file, position, random.nextInt(80));
        while (lookStart <= position && random.nextBoolean()) {
          readAndCompare(stream.look(), file, lookStart, random.nextInt(300));
          lookStart += random.nextInt(150);
          stream.moveLook(lookStart);
        }
      }
      assertThat(stream.read()).isEqualTo(-1);
    }
  }

  private static int readAndCompare(InputStream in, byte[] file, int from, int length)
      throws IOException {
    byte[] read = in.readNBytes(length);
    assertThat(read)
        .isEqualTo(Arrays.copyOfRange(file, from, Math.min(file.length, from + length)));
    return read.length;
  }

  @Test
  void aFailureThatALookMetIsTheReadersTooOnceItGetsThere() throws IOException {
    InputException damage = new InputException("damaged");
    InputStream failsOnce =
        new BulkStream(() -> {}) {
          private int calls;

          @Override
          protected int readSome(byte[] into, int at, int length) {
            if (++calls == 2) {
              throw damage;
            }
            into[at] = (byte) calls;
            return 1;
          }
        };
    Lookahead stream = new Lookahead(failsOnce, 0, 0);

    assertThatThrownBy(() -> stream.look().readNBytes(2)).isSameAs(damage);
    assertThat(stream.read()).isEqualTo(1);
    assertThatThrownBy(stream::read).isSameAs(damage);
  }
}
