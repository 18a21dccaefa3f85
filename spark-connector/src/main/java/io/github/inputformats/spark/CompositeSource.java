package io.github.inputformats.spark;

import io.github.inputformats.join.JoinOptions;
import io.github.inputformats.option.Option;
import io.github.inputformats.spark.rows.JoinInput;
import io.github.inputformats.spark.source.Declared;
import io.github.inputformats.spark.source.Input;
import io.github.inputformats.spark.source.InputSource;
import io.github.inputformats.spark.source.Request;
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
