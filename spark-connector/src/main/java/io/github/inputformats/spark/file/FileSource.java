package io.github.inputformats.spark.file;

import io.github.inputformats.block.BlockInputFormat;
import io.github.inputformats.option.Option;
import io.github.inputformats.option.Options;
import io.github.inputformats.spark.listing.ListingOptions;
import io.github.inputformats.spark.source.Declared;
import io.github.inputformats.spark.source.Input;
import io.github.inputformats.spark.source.InputSource;
import io.github.inputformats.spark.source.Request;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.StructType;

/** The data source of a block format. A subclass names the format, and rarely needs more. */
public abstract class FileSource extends InputSource {
  private final BlockInputFormat format;

  protected FileSource(String name, BlockInputFormat format) {
    super(name);
    this.format = format;
  }

  final BlockInputFormat format() {
    return format;
  }

  @Override
  public final List<Option<?>> options() {
    return Option.all(format.options(), ListingOptions.ALL);
  }

  /** The columns that come from the listing, in order, before those of the records. */
  protected List<Map.Entry<String, FileFact>> listedColumns() {
    return List.of();
  }

  /** The options, with whatever a given schema (less its partition columns) stands for. */
  protected Options withSchema(Options options, StructType schema) {
    return options;
  }

  @Override
  protected final Input resolve(Request request, Declared declared) {
    return new FileInput(this, request, declared);
  }
}
