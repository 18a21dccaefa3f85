package io.github.inputformats.spark;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.inspect.guess.Guesser;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.spark.rows.LocalRows;
import io.github.inputformats.spark.table.Declared;
import io.github.inputformats.spark.table.Input;
import io.github.inputformats.spark.table.InputSource;
import io.github.inputformats.spark.table.Request;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.types.StructType;

/** {@code guess}: the ways in which a file might be read, the best first. */
public final class GuessSource extends InputSource {
  public GuessSource() {
    super("guess");
  }

  @Override
  public List<Option<?>> options() {
    return Guesser.OPTIONS;
  }

  @Override
  protected Input resolve(Request request, Declared declared) {
    if (request.paths().size() != 1) {
      throw new InputException("Format guess takes one path. Give it to load.");
    }
    return new LocalRows(
        declared.agreed(
            StructType.fromDDL("format string, options map<string, string>, reason string"),
            request),
        Guesser.guess(request.paths().get(0), request.withSessionsHiddenNames(), request.conf())
            .stream()
            .map(guess -> Arrays.asList(guess.format(), guess.options(), guess.reason())));
  }
}
