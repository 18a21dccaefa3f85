package io.github.inputformats.spark;

import io.github.inputformats.db.DbOptions;
import io.github.inputformats.option.Option;
import io.github.inputformats.spark.rows.DbInput;
import io.github.inputformats.spark.source.Declared;
import io.github.inputformats.spark.source.Input;
import io.github.inputformats.spark.source.InputSource;
import io.github.inputformats.spark.source.Request;
import java.util.List;

/** {@code dbinput}: a SQL table or query. */
public final class DbInputSource extends InputSource {
  public DbInputSource() {
    super("dbinput");
  }

  @Override
  public List<Option<?>> options() {
    return DbOptions.ALL;
  }

  @Override
  protected Input resolve(Request request, Declared declared) {
    return new DbInput(request, declared);
  }
}
