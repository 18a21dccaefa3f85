package io.github.inputformats.internal.format.dbinput;

import static java.util.Objects.requireNonNull;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import org.apache.hadoop.mapreduce.lib.db.DBWritable;
import org.jspecify.annotations.Nullable;

/** The rows of one key range, as one value: the counterpart of a file format's block. */
public final class Cursor implements DBWritable {
  private @Nullable ResultSet rows;

  /** Before its first row. */
  public ResultSet rows() {
    return requireNonNull(rows);
  }

  @Override
  public void readFields(ResultSet results) {
    rows = results;
  }

  @Override
  public void write(PreparedStatement statement) {
    throw new UnsupportedOperationException("dbinput only reads");
  }
}
