package io.github.inputformats.internal.format.inputformat;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.option.Classes;
import io.github.inputformats.internal.plan.CarriedSplit;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * Another format's split. It travels as bytes, written to a real DataOutputStream and read only in
 * the task, where the read's settings are there for a split that needs them.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record ForeignSplit(String className, byte[] serialized) implements Serializable {
  static CarriedSplit carry(
      Object split, long length, String @Nullable [] hosts, Configuration conf) throws IOException {
    return new CarriedSplit(
        new ForeignSplit(split.getClass().getName(), serialize(split.getClass(), split, conf)),
        length,
        Stream.ofNullable(hosts)
            .flatMap(Arrays::stream)
            .filter(host -> !host.equals("localhost"))
            .toArray(String[]::new));
  }

  private static <T> byte[] serialize(Class<T> type, Object split, Configuration conf)
      throws IOException {
    SerializationFactory factory = new SerializationFactory(conf);
    if (factory.getSerialization(type) == null) {
      throw new InputException(
          "The split " + type.getName() + " cannot be sent to a task. Make it a Writable.");
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Serializer<T> serializer = factory.getSerializer(type);
    serializer.open(bytes);
    serializer.serialize(type.cast(split));
    serializer.close();
    return bytes.toByteArray();
  }

  Object restore(Configuration conf) throws IOException {
    Deserializer<?> deserializer =
        new SerializationFactory(conf).getDeserializer(Classes.named(className, "The split class"));
    deserializer.open(new ByteArrayInputStream(serialized));
    return deserializer.deserialize(null);
  }
}
