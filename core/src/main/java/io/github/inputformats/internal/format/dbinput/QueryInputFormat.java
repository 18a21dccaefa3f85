package io.github.inputformats.internal.format.dbinput;

import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.plan.PlannedSplits;
import java.sql.SQLException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.lib.db.DBConfiguration;
import org.apache.hadoop.mapreduce.lib.db.DataDrivenDBInputFormat;

/** Hadoop's key-range format, with the ranges of {@link DbTable}. */
public final class QueryInputFormat extends DataDrivenDBInputFormat<Cursor> {
  /** Hadoop's own opens a connection here, and closes it only if it is then asked for splits. */
  @Override
  public void setConf(Configuration conf) {
    dbConf = new DBConfiguration(conf);
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) {
    return PlannedSplits.get();
  }

  @Override
  protected RecordReader<LongWritable, Cursor> createDBRecordReader(
      DBInputSplit split, Configuration conf) {
    Options options = Options.stored(conf);
    Database database = new Database(options);
    try {
      return new QueryFeed((QuerySplit) split, conf, options, database);
    } catch (SQLException e) {
      throw database.failure("Could not start to read", e);
    }
  }
}
