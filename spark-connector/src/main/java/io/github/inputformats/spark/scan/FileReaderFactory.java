package io.github.inputformats.spark.scan;

import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.option.Classes;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.plan.BlockInputFormat;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.spark.table.SparkTypes;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Makes each task's reader. */
record FileReaderFactory(
    Class<? extends BlockInputFormat> format,
    Options options,
    boolean knowsOffsets,
    StructType columns,
    List<Origin> origins,
    long limit)
    implements PartitionReaderFactory {
  @Override
  public boolean supportColumnarReads(InputPartition partition) {
    return true;
  }

  @Override
  public PartitionReader<InternalRow> createReader(InputPartition partition) {
    throw new UnsupportedOperationException("File scans are columnar");
  }

  @Override
  public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
    FilePartition files = (FilePartition) partition;
    Decoding decoding = Classes.instance(format, new Configuration(false)).decoding(options);
    StructField[] fields = columns.fields();
    StructType decoded =
        SparkTypes.struct(
            IntStream.range(0, origins.size())
                .filter(i -> origins.get(i) instanceof Origin.Decoded)
                .mapToObj(i -> fields[i]));
    BlockDecoder decoder =
        decoding.decoder((StructOf) SparkTypes.select(decoding.columns(), decoded));
    return new BatchPartitionReader(
        files.blocks().values(),
        new BatchBuilder(columns, origins, decoder, files.partitions(), knowsOffsets),
        limit);
  }
}
