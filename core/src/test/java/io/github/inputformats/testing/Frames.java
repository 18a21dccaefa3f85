package io.github.inputformats.testing;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** Frames records as each framing's own description says, apart from the product's writer. */
public final class Frames {
  private Frames() {}

  private static byte[] join(Stream<byte[]> parts) {
    return Samples.concat(parts.toArray(byte[][]::new));
  }

  private static byte[] described(byte[] data, int code) {
    return ByteBuffer.allocate(4 + data.length)
        .putShort((short) (4 + data.length))
        .put((byte) code)
        .put((byte) 0)
        .put(data)
        .array();
  }

  /** Each record as segments of at most this many bytes of data. */
  private static Stream<byte[]> segments(List<byte[]> records, int most) {
    return records.stream()
        .flatMap(
            record -> {
              int count = Math.max(1, (record.length + most - 1) / most);
              return IntStream.range(0, count)
                  .mapToObj(
                      i ->
                          described(
                              Arrays.copyOfRange(
                                  record, i * most, Math.min(record.length, (i + 1) * most)),
                              (i > 0 ? 2 : 0) + (i < count - 1 ? 1 : 0)));
            });
  }

  public static byte[] rdw(List<byte[]> records, int segmentBytes) {
    return join(segments(records, segmentBytes));
  }

  public static byte[] rdw(String... hex) {
    return rdw(Stream.of(hex).map(Samples::hex).toList(), 9999);
  }

  /** Every other block has the extended form. */
  public static byte[] bdw(List<byte[]> records, int segmentBytes, int segmentsInBlock) {
    List<byte[]> all = segments(records, segmentBytes).toList();
    return join(
        IntStream.range(0, (all.size() + segmentsInBlock - 1) / segmentsInBlock)
            .mapToObj(
                i -> {
                  byte[] content =
                      join(all.stream().skip((long) i * segmentsInBlock).limit(segmentsInBlock));
                  return i % 2 == 0
                      ? described(content, 0)
                      : ByteBuffer.allocate(4 + content.length)
                          .putInt(0x80000004 + content.length)
                          .put(content)
                          .array();
                }));
  }

  public static byte[] fortran(List<byte[]> records) {
    return join(
        records.stream()
            .map(
                record ->
                    ByteBuffer.allocate(8 + record.length)
                        .putInt(record.length)
                        .put(record)
                        .putInt(record.length)
                        .array()));
  }

  public static byte[] shortPrefix(List<byte[]> records) {
    return join(
        records.stream()
            .map(
                record ->
                    ByteBuffer.allocate(2 + record.length)
                        .putShort((short) record.length)
                        .put(record)
                        .array()));
  }

  public static byte[] varint(List<byte[]> records) {
    return join(
        records.stream()
            .map(
                record ->
                    Samples.concat(
                        record.length < 128
                            ? new byte[] {(byte) record.length}
                            : new byte[] {
                              (byte) (record.length % 128 + 128), (byte) (record.length / 128)
                            },
                        record)));
  }

  public static byte[] tfrecord(List<byte[]> records) {
    return join(
        records.stream()
            .map(
                record -> {
                  byte[] length =
                      ByteBuffer.allocate(8)
                          .order(ByteOrder.LITTLE_ENDIAN)
                          .putLong(record.length)
                          .array();
                  return ByteBuffer.allocate(16 + record.length)
                      .order(ByteOrder.LITTLE_ENDIAN)
                      .put(length)
                      .putInt(masked(length))
                      .put(record)
                      .putInt(masked(record))
                      .array();
                }));
  }

  private static int masked(byte[] bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes);
    int value = (int) crc.getValue();
    return (value >>> 15 | value << 17) + 0xA282EAD8;
  }
}
