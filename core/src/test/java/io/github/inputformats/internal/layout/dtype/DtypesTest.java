package io.github.inputformats.internal.layout.dtype;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat;
import io.github.inputformats.testing.Read;
import io.github.inputformats.testing.Records;
import io.github.inputformats.testing.Samples;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The option dtype. NumpyTest holds its spellings against numpy. */
class DtypesTest {
  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "float32;[('', '<f4')]",
        "<class 'numpy.float32'>;<f4",
        ">d;>f8",
        "<i8, <f8;[('f0', '<i8'), ('f1', '<f8')]",
        "(4,)<f4;('<f4', (4,))",
        "[('a', np.int16), ('b', float)];[('a', '<i2'), ('b', '<f8')]",
        "[('a', ('<f4', {'k': -1.5, 't': <class 'str'>}))];[('a', '<f4')]",
        "dtype([('a', '?'), ('b', '<U1')], align=True);[('a', '|b1'), ('', '|V3'), ('b', '<U1')]",
        "{'names': ['a'], 'formats': ['u1'], 'offsets': [1], 'itemsize': 4};[('', '|V1'), ('a', '|u1'), ('', '|V2')]"
      })
  void twoSpellingsGiveOneLayout(String dtype, String same) {
    assertThat(Records.layout("dtype", dtype)).isEqualTo(Records.layout("dtype", same));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "__import__('os').getcwd();is no dtype",
        "flaot32;is no dtype",
        "<i4,,<i4;is no dtype",
        "[('a', '<i4')] + [];expected its end",
        "[('a', '|O')];Python objects",
        "longdouble;no Spark type",
        "f4;no byte order",
        "<l;states no size",
        "[];no fields",
        "|S0;no bytes",
        "[('a', '<i4', (0,))];no bytes",
        "('<i4', {'names': ['a'], 'formats': ['<f4']});two dtypes",
        "{'names': ['a']};names and formats",
        "{'names': ['a'], 'formats': ['u1'], 'offset': [1]};names and formats",
        "{'names': ['a'], 'formats': ['u1'], 'offsets': [0, 1]};as many",
        "{'names': ['a'], 'formats': ['u1'], 'offsets': [-1]};whole number",
        "{'names': ['a'], 'formats': ['u1'], 'offsets': [9999999999]};maxRecordBytes",
        "{'names': ['a'], 'formats': ['u1'], 'itemsize': 9999999999};maxRecordBytes",
        "{'names': ['a'], 'formats': ['<i4'], 'itemsize': 3};less than the 4 bytes",
        "{'names': ['a'], 'formats': ['<i4'], 'offsets': [1], 'aligned': True};multiple of 4",
        "{'names': ['a'], 'formats': ['<i4'], 'itemsize': 6, 'aligned': True};multiple of 4"
      })
  void aRefusalSaysWhyAndHasNoTraceBehindIt(String dtype, String reason) {
    assertThatThrownBy(() -> Records.layout("dtype", dtype))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("Option dtype")
        .hasMessageContaining(reason)
        .hasNoCause();
  }

  @Test
  void timesMayBeCounts() {
    assertThat(
            Records.decode(
                Samples.hex("0000000000000001"), "dtype", ">M8[ns]", "datetimes", "integers"))
        .containsExactly(1L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "u2,u2;[1, 2]",
        "uint16,uint16;[1, 2]",
        ">u2,>u2;[1, 2]",
        "<u2,u2;[256, 2]",
        "<u1,<u1,>u2;[0, 1, 2]"
      })
  void byteOrderServesTheTypesThatStateNone(String dtype, String values) {
    assertThat(Records.decode(Samples.hex("00010002"), "dtype", dtype, "byteOrder", "big"))
        .hasToString(values);
  }

  @Test
  void aByteOrderThatWouldBeIgnoredIsRefused() {
    for (String dtype : List.of("<u2", ">u2,<u2", "<U1", "u1,S2,<M8[s]")) {
      assertThatThrownBy(() -> Records.layout("dtype", dtype, "byteOrder", "big"))
          .hasMessageContainingAll("byteOrder is big, but dtype has <", "Leave byteOrder out");
    }
    Stream.of("magic text(2)", "n uint16 big")
        .forEach(
            header ->
                assertThatThrownBy(() -> framed("0000", "framing", "rdw", "header", header))
                    .hasMessageContaining("Leave byteOrder out"));
  }

  @Test
  void whatLiesAroundTheRecordsMayNeedTheOtherOrder() {
    assertThat(framed("00000002010000000002", "framing", "fortran")).hasToString("[[1]]");
    assertThat(framed("00020100", "prefix", "n uint16", "recordLength", "n"))
        .hasToString("[[2, 1]]");
    assertThat(framed("0007000600000100", "framing", "rdw", "header", "n uint16 expect 7"))
        .hasToString("[[1]]");
    assertThat(framed("0006000001000007", "framing", "rdw", "footer", "n uint16 expect 7"))
        .hasToString("[[1]]");
  }

  private List<List<Object>> framed(String hex, String... options) {
    return Read.of(
            new VariableLengthFormat(),
            Stream.concat(Stream.of("dtype", "<u2", "byteOrder", "big"), Stream.of(options))
                .toArray())
        .run(Samples.write(dir, "data", Samples.hex(hex)))
        .values();
  }
}
