package io.github.inputformats.internal.format.inputformat;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.option.Classes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.mapreduce.InputSplit;
import org.jspecify.annotations.Nullable;

/**
 * Another format's split. It travels as bytes, written to a real DataOutputStream and read only in
 * the task, where the read's settings are there for a split that needs them.
 */
public final class ForeignSplit extends InputSplit implements Writable {
  private String className = "";
  private byte[] serialized = {};
  private long length;
  private String[] hosts = {};

  /** For deserialization. */
  public ForeignSplit() {}

  ForeignSplit(Object split, long length, String @Nullable [] hosts, Configuration conf)
      throws IOException {
    className = split.getClass().getName();
    serialized = serialize(split.getClass(), split, conf);
    this.length = length;
    this.hosts =
        hosts == null
            ? new String[0]
            : Arrays.stream(hosts).filter(host -> !host.equals("localhost")).toArray(String[]::new);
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

  /** At least 1, since Spark drops a split of length 0. */
  @Override
  public long getLength() {
    return Math.max(1, length);
  }

  @Override
  public String[] getLocations() {
    return hosts.clone();
  }

  @Override
  public void write(DataOutput out) throws IOException {
    Text.writeString(out, className);
    out.writeLong(length);
    out.writeInt(serialized.length);
    out.write(serialized);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    className = Text.readString(in);
    length = in.readLong();
    serialized = new byte[in.readInt()];
    in.readFully(serialized);
  }
}
