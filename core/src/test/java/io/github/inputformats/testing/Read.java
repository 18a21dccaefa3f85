package io.github.inputformats.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.io.FileLister;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.Storage;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.plan.BlockInputFormat;
import io.github.inputformats.internal.plan.PackedSplit;
import io.github.inputformats.internal.plan.Planner;
import io.github.inputformats.internal.plan.Workers;
import io.github.inputformats.internal.scan.BlockDecoder;
import io.github.inputformats.internal.scan.Decoding;
import io.github.inputformats.internal.scan.FileSlice;
import io.github.inputformats.internal.scan.Framing;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.internal.scan.RecordBlock;
import io.github.inputformats.internal.scan.SliceFeed;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.io.WritableUtils;

/** A read with no Spark: planned, sent through its splits' serialized form, and decoded. */
public record Read(BlockInputFormat format, Options options, Configuration conf) {
  public static final Configuration CONF = new Configuration();

  /** Options are keys and values in turn. */
  public static Read of(BlockInputFormat format, Object... options) {
    return new Read(format, parse(format, options), CONF);
  }

  public static Options parse(BlockInputFormat format, Object... options) {
    Map<String, String> given = new LinkedHashMap<>();
    for (int i = 0; i < options.length; i += 2) {
      given.put((String) options[i], options[i + 1].toString());
    }
    return Options.parse(given, format.options());
  }

  public Read with(Option<?> option, Object value) {
    return new Read(format, options.with(option, value), conf);
  }

  /** The same read through Hadoop's FileSystem interface, as on a cluster. */
  public Read onHadoop() {
    Configuration viaHadoop = new Configuration(conf);
    viaHadoop.setClass("fs.file.impl", UnknownFileSystem.class, FileSystem.class);
    viaHadoop.setBoolean("fs.file.impl.disable.cache", true);
    return new Read(format, options, viaHadoop);
  }

  /** A class that {@code java.nio} may not stand in for. */
  static final class UnknownFileSystem extends LocalFileSystem {}

  /** One decoded row, and where it came from. */
  public record Row(List<Object> values, long offset, long index) {}

  /** What the tasks gave. */
  public record Result(List<List<Row>> tasks, int skippedFiles, int badRecords) {
    public List<Row> rows() {
      return tasks.stream().flatMap(List::stream).toList();
    }

    public List<List<Object>> values() {
      return rows().stream().map(Row::values).toList();
    }

    public List<Object> firstColumn() {
      return rows().stream().map(row -> row.values().get(0)).toList();
    }
  }

  public Result run(Path... paths) {
    return run(UnaryOperator.identity(), () -> {}, paths);
  }

  /**
   * Checks that the read is refused with this advice, then follows the {@code option=value} in it.
   */
  public Result following(String advice, Path file) {
    assertThatThrownBy(() -> run(file))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(file.getFileName().toString(), advice);
    Matcher setting = Pattern.compile("(\\w+)(?:=| to )([\\w-]+)").matcher(advice);
    assertThat(setting.find()).isTrue();
    return with(Options.named(setting.group(1), format.options()).orElseThrow(), setting.group(2))
        .run(file);
  }

  /** Reads the columns that {@code select} keeps. {@code afterPlanning} may change the files. */
  public Result run(
      UnaryOperator<ColumnType.StructOf> select, Runnable afterPlanning, Path... paths) {
    try (Storage storage = new Storage(conf)) {
      List<SourceFile> files =
          new FileLister(storage, options, format.readsMapFiles())
              .list(Arrays.stream(paths).map(Path::toString).toList())
              .files();
      Options resolved = format.resolve(options, () -> files, storage);
      Framing framing = format.framing(resolved);
      Decoding decoding = format.decoding(resolved);
      Options bounded =
          resolved.with(
              ReadOptions.BLOCK_RECORDS,
              Math.min(decoding.recordsPerBlock(), resolved.get(ReadOptions.BLOCK_RECORDS)));
      List<List<FileSlice>> plan =
          new Planner(resolved, storage, 1, FileSlice.ALL, Workers.local(storage))
              .plan(framing, files.stream().map(FileSlice::whole).toList());
      afterPlanning.run();
      return readAll(
          plan,
          format.framing(bounded),
          bounded,
          decoding.decoder(select.apply(decoding.columns())));
    }
  }

  private Result readAll(
      List<List<FileSlice>> plan, Framing framing, Options options, BlockDecoder decoder) {
    List<List<Row>> tasks = new ArrayList<>();
    int skipped = 0;
    int bad = 0;
    for (List<FileSlice> slices : plan) {
      List<Row> rows = new ArrayList<>();
      try (SliceFeed reader =
          new SliceFeed(
              framing,
              options,
              WritableUtils.clone(new PackedSplit(slices), conf).slices(),
              conf)) {
        for (RecordBlock block = reader.next(); block != null; block = reader.next()) {
          skipped += block.skippedFiles;
          int count = block.count == 0 ? 0 : decoder.decode(block);
          bad += block.count == 0 ? 0 : decoder.badRecords();
          for (int row = 0; row < count; row++) {
            int slot = row;
            rows.add(
                new Row(
                    decoder.columns().stream().map(column -> plain(column.value(slot))).toList(),
                    block.offset(decoder.recordOf(row)),
                    format.numbersRecords() ? block.firstIndex + decoder.recordOf(row) : -1));
          }
        }
      }
      tasks.add(rows);
    }
    return new Result(tasks, skipped, bad);
  }

  /** The value with bytes as hex, so that it compares by content. */
  public static Object plain(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(Read::plain).toList();
    }
    if (value instanceof Map<?, ?> map) {
      Map<Object, Object> members = new LinkedHashMap<>();
      map.forEach((name, member) -> members.put(name, plain(member)));
      return members;
    }
    return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value;
  }

  /**
   * The rows of one sequential read, after checking that every split and block size gives the same.
   */
  public Result sweep(Path file) {
    Result sequential = with(ReadOptions.MAX_PARTITION_BYTES, Long.MAX_VALUE).run(file);
    for (int block : new int[] {1, 2, 3, 4096}) {
      for (long split = 1; split <= Math.max(1, file.toFile().length()); split++) {
        assertThat(
                with(ReadOptions.MAX_PARTITION_BYTES, split)
                    .with(ReadOptions.BLOCK_BYTES, block)
                    .run(file)
                    .rows())
            .as("splits of %d, blocks of %d", split, block)
            .isEqualTo(sequential.rows());
      }
    }
    return sequential;
  }
}
