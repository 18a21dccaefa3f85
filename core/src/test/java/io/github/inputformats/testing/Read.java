package io.github.inputformats.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.advice.AdvisedFormat;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.io.SourceFile;
import io.github.inputformats.internal.io.list.FileLister;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.option.Serialized;
import io.github.inputformats.internal.plan.PackedSplit;
import io.github.inputformats.internal.plan.Planner;
import io.github.inputformats.internal.scan.Format;
import io.github.inputformats.internal.scan.ReadOptions;
import io.github.inputformats.internal.scan.ReadSettings;
import io.github.inputformats.internal.scan.ResolvedFormat;
import io.github.inputformats.internal.scan.ScanNeeds;
import io.github.inputformats.internal.scan.slice.FileSlice;
import io.github.inputformats.internal.scan.slice.Share;
import io.github.inputformats.internal.scan.task.DecodedBlock;
import io.github.inputformats.internal.scan.task.Feed;
import io.github.inputformats.internal.scan.task.ScanSpec;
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
public record Read(
    Format format, Options options, Configuration conf, int blockBytes, int blockRecords) {
  public static final Configuration CONF = new Configuration();

  /** Options are keys and values in turn. */
  public static Read of(Format format, Object... options) {
    return new Read(
        format, parse(format, options), CONF, ScanNeeds.EVERYTHING.blockBytes(), Integer.MAX_VALUE);
  }

  public static Options parse(Format format, Object... options) {
    Map<String, String> given = new LinkedHashMap<>();
    for (int i = 0; i < options.length; i += 2) {
      given.put((String) options[i], options[i + 1].toString());
    }
    return Options.parse(given, format.options());
  }

  public Read with(Option<?> option, Object value) {
    return new Read(format, options.with(option, value), conf, blockBytes, blockRecords);
  }

  public Read with(Map<String, String> more) {
    Read read = this;
    for (Map.Entry<String, String> option : more.entrySet()) {
      read =
          read.with(
              Options.named(option.getKey(), format.options()).orElseThrow(), option.getValue());
    }
    return read;
  }

  public Read inBlocksOf(int bytes, int records) {
    return new Read(format, options, conf, bytes, records);
  }

  public Read inBlocksOf(int bytes) {
    return inBlocksOf(bytes, blockRecords);
  }

  /** The scan of the columns that {@code select} keeps. */
  public ScanSpec spec(List<SourceFile> files, UnaryOperator<ColumnType.StructOf> select) {
    try (Storage storage = new Storage(conf)) {
      ResolvedFormat resolved =
          AdvisedFormat.resolve(format, options, new Format.Inputs(files, storage));
      ScanSpec spec =
          ScanSpec.of(
              resolved,
              ReadSettings.of(options),
              select.apply(resolved.decoding().columns()),
              false,
              FileSlice.ALL);
      return spec.inBlocksOf(blockBytes, Math.min(blockRecords, spec.needs().blockRecords()));
    }
  }

  /** The same read through Hadoop's FileSystem interface, as on a cluster. */
  public Read onHadoop() {
    Configuration viaHadoop = new Configuration(conf);
    viaHadoop.setClass("fs.file.impl", UnknownFileSystem.class, FileSystem.class);
    viaHadoop.setBoolean("fs.file.impl.disable.cache", true);
    return new Read(format, options, viaHadoop, blockBytes, blockRecords);
  }

  /** The same read from an object store, whose files are fetched as ranges. */
  public Read onStore() {
    return new Read(format, options, Store.asDefault(conf), blockBytes, blockRecords);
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
      ScanSpec spec = spec(files, select);
      Planner planner = Planner.local(spec, storage, 1);
      List<List<FileSlice>> plan =
          planner.plan(planner.withZipEntries(files.stream().map(FileSlice::whole).toList()));
      afterPlanning.run();
      return readAll(plan, Serialized.decode(Serialized.encode(spec), ScanSpec.class), Read::plain);
    }
  }

  /** The rows of one task, with bytes left as arrays, as a writer takes them. */
  public List<List<Object>> runRaw(Path file) {
    try (Storage storage = new Storage(conf)) {
      SourceFile source = storage.file(storage.qualify(file.toString()));
      return readAll(
              List.of(List.of(FileSlice.whole(source))),
              spec(List.of(source), all -> all),
              value -> value)
          .values();
    }
  }

  /** The rows of tasks that share a file, or its first entry, as if its content had this size. */
  public Result shared(Path path, long estimatedSize, int tasks) {
    try (Storage storage = new Storage(conf)) {
      SourceFile file = storage.file(storage.qualify(path.toString()));
      ScanSpec spec = spec(List.of(file), all -> all);
      FileSlice whole =
          Planner.local(spec, storage, 1).withZipEntries(List.of(FileSlice.whole(file))).get(0);
      return readAll(
          Share.of(estimatedSize, tasks).stream().map(share -> List.of(whole.with(share))).toList(),
          spec,
          Read::plain);
    }
  }

  /** Decodes every column, and counts the rows without making objects of their values. */
  public long count(Path file) {
    try (Storage storage = new Storage(conf)) {
      List<SourceFile> files = List.of(storage.file(storage.qualify(file.toString())));
      ScanSpec spec = spec(files, all -> all);
      Planner planner = Planner.local(spec, storage, 1);
      long rows = 0;
      for (List<FileSlice> slices :
          planner.plan(planner.withZipEntries(List.of(FileSlice.whole(files.get(0)))))) {
        try (Feed<DecodedBlock> blocks = spec.open(slices, conf)) {
          for (DecodedBlock block = blocks.next(); block != null; block = blocks.next()) {
            rows += block.rows();
          }
        }
      }
      return rows;
    }
  }

  private Result readAll(List<List<FileSlice>> plan, ScanSpec spec, UnaryOperator<Object> shown) {
    List<List<Row>> tasks = new ArrayList<>();
    int skipped = 0;
    int bad = 0;
    for (List<FileSlice> slices : plan) {
      List<Row> rows = new ArrayList<>();
      try (Feed<DecodedBlock> blocks =
          spec.open(WritableUtils.clone(new PackedSplit(slices), CONF).slices(), conf)) {
        for (DecodedBlock block = blocks.next(); block != null; block = blocks.next()) {
          skipped += block.progress().skippedFiles();
          bad += block.badRecords();
          for (int row = 0; row < block.rows(); row++) {
            int slot = row;
            rows.add(
                new Row(
                    block.columns().stream()
                        .map(column -> shown.apply(column.value(slot)))
                        .toList(),
                    spec.needs().bytes() ? block.offset(row) : -1,
                    format.numbersRecords() ? block.index(row) : -1));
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
    for (int block : Effort.FULL ? List.of(1, 2, 3, 4096) : List.of(2, 4096)) {
      for (long split = 1; split <= Math.max(1, file.toFile().length()); split++) {
        assertThat(with(ReadOptions.MAX_PARTITION_BYTES, split).inBlocksOf(block).run(file).rows())
            .as("splits of %d, blocks of %d", split, block)
            .isEqualTo(sequential.rows());
      }
    }
    return sequential;
  }
}
