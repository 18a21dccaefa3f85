package io.github.inputformats.internal.format.dbinput;

import io.github.inputformats.internal.option.Carried;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;

/** The query of one key range, or of the whole table. */
public final class QuerySplit extends InputSplit implements Writable {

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

  /** Unknown, but Spark drops a split of length 0. */
  @Override
  public long getLength() {
    return 1;
  }

  @Override
  public String[] getLocations() {
    return new String[0];
  }

  @Override
  public void write(DataOutput out) throws IOException {
    Text.writeString(out, Carried.encode(query));
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    query = Carried.decode(Text.readString(in), Clause.class);
  }
}
