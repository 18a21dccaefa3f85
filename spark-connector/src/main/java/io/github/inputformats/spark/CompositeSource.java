package io.github.inputformats.spark;

import io.github.inputformats.internal.format.composite.JoinOptions;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.spark.rows.JoinInput;
import io.github.inputformats.spark.table.Declared;
import io.github.inputformats.spark.table.Input;
import io.github.inputformats.spark.table.InputSource;
import io.github.inputformats.spark.table.Request;
import java.util.List;

/** {@code composite}: a join of sorted, equally partitioned inputs, with no shuffle. */
public final class CompositeSource extends InputSource {
  public CompositeSource() {
    super("composite");
  }

  @Override
  public List<Option<?>> options() {
    return JoinOptions.ALL;
  }

  @Override
  protected Input resolve(Request request, Declared declared) {
    return new JoinInput(request, declared);
  }
}
