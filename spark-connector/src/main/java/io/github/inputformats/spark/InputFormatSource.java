package io.github.inputformats.spark;

import io.github.inputformats.internal.format.inputformat.ForeignInputFormat;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.spark.listing.ListingOptions;
import io.github.inputformats.spark.rows.ForeignInput;
import io.github.inputformats.spark.table.Declared;
import io.github.inputformats.spark.table.Input;
import io.github.inputformats.spark.table.InputSource;
import io.github.inputformats.spark.table.Request;
import java.util.List;

/** {@code inputformat}: the keys and values of any Hadoop InputFormat. */
public final class InputFormatSource extends InputSource {
  public InputFormatSource() {
    super("inputformat");
  }

  @Override
  public List<Option<?>> options() {
    return Option.all(ForeignInputFormat.OPTIONS, ListingOptions.BY_TIME);
  }

  @Override
  protected Input resolve(Request request, Declared declared) {
    return new ForeignInput(request, declared);
  }
}
