package io.github.inputformats.internal.format.dbinput;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.lib.db.DBInputFormat;

/** The query of one key range. Its borders are bound values, where Hadoop's split has SQL text. */
public final class QuerySplit extends DBInputFormat.DBInputSplit {
  private static final ObjectInputFilter BOUND_VALUES =
      ObjectInputFilter.Config.createFilter(Clause.class.getName() + ";java.base/*;!*");

  private Clause query;

  /** For deserialization. */
  public QuerySplit() {
    this(Clause.TRUE);
  }

  QuerySplit(Clause query) {
    this.query = query;
  }

  Clause query() {
    return query;
  }

  /** Hadoop's key-range splits say 0, and Spark drops those. */
  @Override
  public long getLength() {
    return 1;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream objects = new ObjectOutputStream(bytes)) {
      objects.writeObject(query);
    }
    new BytesWritable(bytes.toByteArray()).write(out);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    BytesWritable bytes = new BytesWritable();
    bytes.readFields(in);
    try (ObjectInputStream objects =
        new ObjectInputStream(new ByteArrayInputStream(bytes.copyBytes()))) {
      objects.setObjectInputFilter(BOUND_VALUES);
      query = (Clause) objects.readObject();
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
