package io.github.inputformats.internal.inspect.guess;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.testing.Samples;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The guesses for WAVE audio, captures and dBase tables. */
class KnownFormatsTest extends Guessing {
  private static byte[] stereo(String hex) throws IOException {
    byte[] samples = Samples.hex(hex);
    ByteArrayOutputStream wave = new ByteArrayOutputStream();
    AudioSystem.write(
        new AudioInputStream(
            new ByteArrayInputStream(samples),
            new AudioFormat(8000, 16, 2, true, false),
            samples.length / 4),
        AudioFileFormat.Type.WAVE,
        wave);
    return wave.toByteArray();
  }

  @Test
  void waveAudioIsReadByItsChannels() throws IOException {
    byte[] wave = stereo("0100 FFFF 0200 FEFF");
    byte[] tagged = Samples.concat(wave, "LIST\4\0\0\0INFO".getBytes(UTF_8));
    byte[] twelveBits = wave.clone();
    twelveBits[34] = 12;
    byte[] unfinished = wave.clone();
    Arrays.fill(unfinished, 4, 8, (byte) 0);
    Arrays.fill(unfinished, 40, 44, (byte) 0);

    for (byte[] file : List.of(wave, tagged, twelveBits, unfinished)) {
      assertThat(readAsGuessed(file).values()).hasToString("[[[1, -1]], [[2, -2]]]");
    }
  }

  @Test
  void theTagsOfAnEmptyRecordingAreNoSamples() throws IOException {
    byte[] tagged = Samples.concat(stereo(""), "LIST\4\0\0\0INFO".getBytes(UTF_8));
    byte[] padded = Samples.concat(stereo(""), "JUNK\4\0\0\0\0\0\0\0".getBytes(UTF_8));
    padded[4] = (byte) (padded.length - 8);

    assertThat(readAsGuessed(tagged).rows()).isEmpty();
    assertThat(readAsGuessed(padded).rows()).isEmpty();
  }

  @Test
  void aLongerRecordingIsNotCutToTheGuessedOne() throws IOException {
    Guess guess = guesses(stereo("0100 FFFF")).get(0);
    byte[] longer = stereo("0100 FFFF 0200 FEFF");

    assertThat(read(guess, longer).rows()).hasSize(2);
  }

  @Test
  void aChunkMayComeBeforeTheFormat() throws IOException {
    byte[] wave = stereo("0100 FFFF");
    byte[] padded =
        Samples.concat(
            Arrays.copyOf(wave, 12),
            "JUNK\3\0\0\0abc\0".getBytes(UTF_8),
            Arrays.copyOfRange(wave, 12, wave.length));
    assertThat(readAsGuessed(padded).values()).hasToString("[[[1, -1]]]");
  }

  @Test
  void vectorsAndTrianglesAreKnownByTheirCounts() {
    Random random = new Random(1);
    ByteBuffer vectors = ByteBuffer.allocate(516 * 300).order(ByteOrder.LITTLE_ENDIAN);
    while (vectors.hasRemaining()) {
      vectors.putInt(128);
      random.doubles(128).forEach(element -> vectors.putFloat((float) element));
    }
    assertThat(readAsGuessed(vectors.array()).rows()).hasSize(300);
    ByteBuffer mesh = ByteBuffer.allocate(84 + 50 * 7).order(ByteOrder.LITTLE_ENDIAN).putInt(80, 7);
    assertThat(readAsGuessed(mesh.array()).rows()).hasSize(7);
  }

  private static byte[] capture(int packets) {
    ByteBuffer out = ByteBuffer.allocate(24 + 80 * packets).putInt(0xA1B2C3D4);
    IntStream.range(0, packets).forEach(packet -> out.putInt(24 + 80 * packet + 8, 64));
    return out.array();
  }

  @Test
  void noGuessAtACaptureCanHideDamage() {
    assertThat(guesses(capture(20_000)).get(0).options())
        .containsOnlyKeys("byteOrder", "headerBytes", "prefix", "recordLength");
    assertThat(guesses(Arrays.copyOf(capture(100), 24 + 80 * 100 - 7))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "windows-1252"})
  void aDbaseTableOfTextAloneKeepsItsAccents(String charset) {
    ByteBuffer out = ByteBuffer.allocate(65 + 11).order(ByteOrder.LITTLE_ENDIAN);
    out.put(0, (byte) 3).putInt(4, 1).putShort(8, (short) 65).putShort(10, (short) 11);
    out.put(32, "CITY".getBytes(UTF_8)).put(43, (byte) 'C').put(48, (byte) 10);
    out.put(64, ("\r" + " ".repeat(11)).getBytes(UTF_8))
        .put(66, "Zürich".getBytes(Charset.forName(charset)));

    assertThat(readAsGuessed(out.array()).values()).hasToString("[[null, Zürich]]");
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8, 0, 1",
    "UTF-8, 87, 1",
    "windows-1252, 0, 1",
    "IBM850, 2, 1",
    "UTF-8, 0, 80000",
    "windows-1252, 87, 80000"
  })
  void theEncodingOfADbaseTableIsFound(String charset, byte codePage, int rows) {
    ByteBuffer out = ByteBuffer.allocate(97 + 15 * rows).order(ByteOrder.LITTLE_ENDIAN);
    out.put(0, (byte) 3)
        .putInt(4, rows)
        .putShort(8, (short) 97)
        .putShort(10, (short) 15)
        .put(29, codePage);
    out.put(32, "CITY".getBytes(UTF_8)).put(43, (byte) 'C').put(48, (byte) 10);
    out.put(64, "N".getBytes(UTF_8)).put(75, (byte) 'I').put(80, (byte) 4);
    out.position(96).put((byte) '\r');
    IntStream.range(0, rows).forEach(row -> out.put(" Bern      ".getBytes(UTF_8)).putInt(200));
    out.put(out.position() - 14, "Zürich".getBytes(Charset.forName(charset)));

    assertThat(readAsGuessed(out.array()).values())
        .last()
        .asString()
        .startsWith("[null, Zürich, 200");
  }
}
