package io.github.inputformats.spark;

import io.github.inputformats.internal.format.dbinput.DbOptions;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.spark.rows.DbInput;
import io.github.inputformats.spark.table.Declared;
import io.github.inputformats.spark.table.Input;
import io.github.inputformats.spark.table.InputSource;
import io.github.inputformats.spark.table.Request;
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
