package io.github.inputformats.internal.format.variablelength;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.format.LayoutOptions;
import io.github.inputformats.internal.io.compress.Compression;
import io.github.inputformats.testing.FormatContract;
import io.github.inputformats.testing.Frames;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import io.github.inputformats.variablelength.VariableLengthInputFormat;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VariableLengthTest extends FormatContract {
  private static Read variable(Object... options) {
    return Read.of(new VariableLengthFormat(), options);
  }

  @Override
  protected Read read() {
    return variable("framing", "rdw", "layout", "word text(*)");
  }

  @Override
  protected byte[] file(List<String> words) {
    return Frames.rdw(words.stream().map(word -> word.getBytes(UTF_8)).toList(), 3);
  }

  private Path hex(String bytes) {
    return Samples.write(dir, "a", Samples.hex(bytes));
  }

  private List<List<Object>> rows(String layout, String... records) {
    return variable("framing", "rdw", "layout", layout, "byteOrder", "big")
        .sweep(Samples.write(dir, "a", Frames.rdw(records)))
        .values();
  }

  @Test
  void aPrefixGivesColumnsAndOffsetsAndAnEmptyRecordIsARow() {
    byte[] bytes = Samples.hex("EEEE 0102 4142 0700 0901 43 FF");
    for (Path file :
        List.of(
            Samples.write(dir, "a", bytes),
            Samples.write(dir, "a.gz", Samples.compress(Compression.GZIP, bytes)))) {
      assertThat(
              variable(
                      "prefix",
                      "id uint8, n uint8",
                      "recordLength",
                      "(n + 1) * 2 - n - 2",
                      "headerBytes",
                      2,
                      "footerBytes",
                      1)
                  .sweep(file)
                  .rows())
          .containsExactly(
              new Read.Row(List.of(1L, 2L, "4142"), 2, -1),
              new Read.Row(List.of(7L, 0L, ""), 6, -1),
              new Read.Row(List.of(9L, 1L, "43"), 8, -1));
    }
  }

  @Test
  void aRecordMayHoldItsOwnLength() {
    assertThat(
            variable(
                    "layout",
                    "head struct<kind text(1), size number(2)>, body text(9)",
                    "recordLength",
                    "head.size")
                .sweep(Samples.write(dir, "a", "A05xyB03C04z"))
                .values()
                .toString())
        .isEqualTo("[[{kind=A, size=5}, xy], [{kind=B, size=3}, null], [{kind=C, size=4}, z]]");
  }

  @Test
  void aLayoutEndsWithTheLastFieldThatItHolds() {
    assertThat(
            variable(
                    "framing",
                    "layout",
                    "layout",
                    "kind text(1) expect ('A', 'B', 'C', 'Z'), a struct<n number(1), t text(n)> at 1 when kind = 'A', b number(3) at 1 when kind = 'B', _ bytes(2) at 1 when kind = 'C'")
                .sweep(Samples.write(dir, "a", "A2xyB007C..A0Z"))
                .values()
                .toString())
        .isEqualTo(
            "[[A, {n=2, t=xy}, null], [B, null, 7], [C, null, null], [A, {n=0, t=}, null], [Z, null, null]]");
  }

  @Test
  void fieldsPastTheEndAreNullAndCutTextIsPadded() {
    assertThat(
            rows(
                    "a int32, t text(3), s struct<x int8, y int8>, v int8[2]",
                    "",
                    "00000001",
                    "00000001 41",
                    "00000001 414243 05",
                    "00000001 414243 0506 07")
                .toString())
        .isEqualTo(
            "[[null, null, null, null], [1, null, null, null], [1, A, null, null], [1, ABC, {x=5, y=null}, null], [1, ABC, {x=5, y=6}, [7, null]]]");
    assertThat(
            variable("framing", "rdw", "layout", "t text(3)", "trim", "none")
                .run(hex("00050000 41 00070000 414243"))
                .firstColumn())
        .containsExactly("A  ", "ABC");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a int8, b int32 | 01 0203 | field b at offset 5 | 02 03 are all",
        "a int8 | 01 02 | offset 5 | may lack a field",
        "n int8, t text(n) | 01 41 42 | offset 6 | may lack a field",
        "n int8, t text(n) | 03 41 | field n at offset 4 | more than the record holds",
        "n int32, v int16[n], z int8 | 7FFFFFF0 0001 | field n | more than the record holds",
        "n int8, v int8[n] | FF 01 | field n | not a count",
        "v int16[*] | 0001 02 | field v at offset 6 | 02 are all"
      })
  void aRecordThatDisagreesWithItsLayoutIsBad(
      String layout, String record, String place, String problem) {
    assertThatThrownBy(() -> rows(layout, record)).hasMessageContainingAll(place, problem);
    Read read = variable("framing", "rdw", "layout", layout, "byteOrder", "big");
    Path file = Samples.write(dir, "a", Frames.rdw(record));
    assertThat(
            read.with(LayoutOptions.MODE, "DROPMALFORMED")
                .run(all -> StructOf.of(), () -> {}, file)
                .rows())
        .isEmpty();
    assertThat(read.with(LayoutOptions.MODE, "PERMISSIVE").run(file).values().get(0))
        .endsWith(record.replace(" ", "").toLowerCase(Locale.ROOT));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "rdw | 00050000 41 00030000 | offset 5, the bytes 00 03 00 00 are not",
        "rdw | 00050000 41 00090000 42 | offset 5, the bytes 00 09 00 00 42 start a record that takes 9",
        "rdw | 00050000 41 0009 | offset 5, the bytes 00 09",
        "rdw | 00050000 41 00050200 42 | offset 5, the bytes 00 05 02 00 42 continue",
        "rdw | 00050000 41 00050100 42 00050000 43 | at offset 5 lacks its last segment",
        "rdw | 00050000 41 00050100 42 00050300 43 | ends inside the spanned record at offset 5",
        "bdw | 00090000 00050000 41 00090000 00060000 42 | offset 13 (in what starts at offset 9), the bytes 00 06",
        "varint | 01 41 FFFFFFFF07 | offset 2, the bytes FF FF FF FF 07 start a record that takes 2147483652 bytes, which is over maxRecordBytes",
        "varint | 01 41 FFFFFFFFFFFFFFFFFF01 | not a base-128 length"
      })
  void damageIsNamedAndTheRowsBeforeItCanBeKept(String framing, String bytes, String message) {
    Path file = hex(bytes);
    assertThatThrownBy(() -> variable("framing", framing).run(file))
        .isInstanceOf(CorruptFileException.class)
        .hasMessageContainingAll(file.toString(), message);
    assertThat(variable("framing", framing, "ignoreCorruptFiles", true).sweep(file).firstColumn())
        .containsExactly("41");
  }

  @Test
  void everyChangedByteOfATfRecordOrOfAFortranMarkerIsNoticed() {
    List<byte[]> records = List.of(Samples.hex("414243"), new byte[0]);
    byte[] checksummed = Frames.tfrecord(records);
    for (int i = 0; i < checksummed.length; i++) {
      byte[] changed = checksummed.clone();
      changed[i] ^= 1;
      assertThatThrownBy(
              () -> variable("framing", "tfrecord").run(Samples.write(dir, "a", changed)))
          .hasMessageContaining("CRC-32C");
    }
    assertThatThrownBy(
            () ->
                variable("framing", "fortran", "byteOrder", "big").run(hex("00000001 41 00000002")))
        .hasMessageContaining("do not repeat the length");
  }

  @Test
  void aHugeLengthInACompressedFileIsRefusedAtOnce() {
    Path file =
        Samples.write(
            dir,
            "a.gz",
            Samples.compress(
                Compression.GZIP, Samples.concat(Samples.hex("7FFFFF00"), new byte[1 << 20])));
    assertThatThrownBy(() -> variable("framing", "fortran", "byteOrder", "big").run(file))
        .hasMessageContainingAll("offset 0", "7F FF FF 00", "maxRecordBytes");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "n - 3 | negative",
        "n * 2000000000 * 2000000000 * 9 | overflows",
        "d | field d is blank",
        "n - 2 + e * 0 | too short"
      })
  void aLengthThatCannotBeIsAnError(String expression, String message) {
    assertThatThrownBy(
            () ->
                variable(
                        "prefix",
                        "n uint8, d number(1)",
                        "layout",
                        "e int8",
                        "recordLength",
                        expression)
                    .run(hex("02 20 4142")))
        .hasMessageContainingAll("offset", message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "rdw | 000E0000 00050000 41 00050000 42 | Set framing=bdw",
        "bdw | 00050000 41 00050000 42 | framing=rdw",
        "rdw | 00000100 41 00000100 42 | prefix=\"_ bytes(2), n uint16 little skip\" and recordLength=n",
        "rdw | 00050000 4142434445 00010000 42 | prefix=\"n uint16 big skip, _ bytes(2)\" and recordLength=n",
        "rdw | 05000000 41 05000000 42 | prefix=\"n uint16 little skip, _ bytes(2)\" and recordLength=\"n - 4\"",
        "rdw | 01000000 41 01000000 | byteOrder=little and framing=fortran"
      })
  void anotherUsualFormIsNamedEvenIfDamageIsIgnored(String framing, String bytes, String advice) {
    assertThatThrownBy(
            () -> variable("framing", framing, "ignoreCorruptFiles", true).run(hex(bytes)))
        .hasMessageContaining(advice);
  }

  @Test
  void optionsThatCannotWorkAreRefused() {
    Path file = hex("");
    Map<Read, String> refusals =
        Map.of(
            variable(), "framing is required",
            variable("framing", "rdw", "recordLength", 3),
                "framing cannot be used beside recordLength",
            variable("framing", "fortran"), "byteOrder is required",
            variable("framing", "layout"), "needs the option layout",
            variable("framing", "layout", "layout", "a int8, b text(*)"), "rest of a record",
            variable("prefix", "size int8", "recordLength", "sise"), "Did you mean size?",
            variable("prefix", "n int8", "recordLength", "n ^ 2"), "column 3",
            variable("prefix", "n int8, t text(n)", "recordLength", "n"), "a prefix has one size",
            variable("prefix", "value int8", "recordLength", "value"), "Rename one",
            variable("layout", "n int8, t text(n), m int8", "recordLength", "m"), "fixed offset");
    refusals.forEach(
        (read, message) -> assertThatThrownBy(() -> read.run(file)).hasMessageContaining(message));
  }

  @Test
  void mapReduceGetsOffsetsAndBytes() throws Exception {
    Job job = Job.getInstance();
    VariableLengthInputFormat.setFraming(job.getConfiguration(), "rdw");
    FileInputFormat.setInputPaths(job, hex("00050000 41 00040000 00060000 4243").toString());
    VariableLengthInputFormat format = new VariableLengthInputFormat();
    InputSplit split = format.getSplits(job).get(0);
    TaskAttemptContextImpl task =
        new TaskAttemptContextImpl(job.getConfiguration(), new TaskAttemptID());
    List<String> pairs = new ArrayList<>();
    try (RecordReader<LongWritable, BytesWritable> reader =
        format.createRecordReader(split, task)) {
      reader.initialize(split, task);
      while (reader.nextKeyValue()) {
        pairs.add(reader.getCurrentKey() + "=" + reader.getCurrentValue());
      }
    }
    assertThat(pairs).containsExactly("0=41", "5=", "9=42 43");
  }
}
