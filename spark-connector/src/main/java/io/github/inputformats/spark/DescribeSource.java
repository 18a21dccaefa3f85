package io.github.inputformats.spark;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.inspect.DescribedField;
import io.github.inputformats.internal.inspect.Describer;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.spark.rows.LocalRows;
import io.github.inputformats.spark.table.Declared;
import io.github.inputformats.spark.table.Input;
import io.github.inputformats.spark.table.InputSource;
import io.github.inputformats.spark.table.Request;
import io.github.inputformats.spark.table.SparkTypes;
import java.util.List;

/** {@code describe}: a layout's fields, or those of a file's first records with their bytes. */
public final class DescribeSource extends InputSource {
  public DescribeSource() {
    super("describe");
  }

  @Override
  public List<Option<?>> options() {
    return Describer.OPTIONS;
  }

  @Override
  protected Input resolve(Request request, Declared declared) {
    if (request.paths().size() > 1) {
      throw new InputException(
          "Format describe takes one path, or none. Load each file by itself.");
    }
    Describer describer = Describer.of(request.withSessionsHiddenNames(), request.conf());
    List<DescribedField> fields =
        request.paths().isEmpty()
            ? describer.fields()
            : describer.records(request.paths().get(0), request.options().get(Describer.ROWS));
    return new LocalRows(
        declared.agreed(SparkTypes.struct(DescribedField.COLUMNS), request),
        fields.stream().map(DescribedField::cells));
  }
}
