package io.github.inputformats.internal.format.keyvalue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.inputformats.testing.FormatContract;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Samples;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyValueTest extends FormatContract {
  @Override
  protected Read read() {
    return Read.of(new KeyValueFormat());
  }

  @Override
  protected byte[] file(List<String> words) {
    return words.stream().map(word -> "k\t" + word + "\n").collect(joining()).getBytes(UTF_8);
  }

  @ParameterizedTest
  @CsvSource({
    "::,a:b::c,a:b,c",
    "§,ça§v,ça,v",
    "=,a=b=c,a,b=c",
    "=,alone,alone,''",
    "=,=,'',''",
    "${x},a${x}b,a,b"
  })
  void theFirstSeparatorCounts(String separator, String line, String key, String value) {
    assertThat(
            read()
                .with(KeyValueFormat.SEPARATOR, separator)
                .run(Samples.write(dir, "a", line))
                .values())
        .containsExactly(List.of(key, value));
  }
}
