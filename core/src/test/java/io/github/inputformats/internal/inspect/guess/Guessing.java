package io.github.inputformats.internal.inspect.guess;

import io.github.inputformats.internal.format.fixedlength.FixedLengthFormat;
import io.github.inputformats.internal.format.lines.LinesFormat;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.scan.Format;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Guesses at bytes, and reads them under a guess. */
abstract class Guessing {
  @TempDir Path dir;

  List<Guess> guesses(byte[] bytes) {
    return Guesser.guess(Samples.write(dir, "file", bytes).toString(), Options.NONE, Read.CONF);
  }

  Read.Result readAsGuessed(byte[] bytes) {
    return read(guesses(bytes).get(0), bytes);
  }

  Read.Result read(Guess first, byte[] bytes) {
    Format format =
        Map.of(
                "fixedlength",
                new FixedLengthFormat(),
                "variablelength",
                new VariableLengthFormat(),
                "lines",
                new LinesFormat())
            .get(first.format());
    return Read.of(
            format,
            first.options().entrySet().stream()
                .flatMap(option -> Stream.of(option.getKey(), option.getValue()))
                .toArray())
        .run(Samples.write(dir, "read", bytes));
  }
}
