package io.github.inputformats.internal.layout.encode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.layout.encode.value.Values;
import java.util.List;
import java.util.function.Supplier;

/**
 * An encoder whose records and refusals must not depend on whether it decodes what it has written.
 */
public final class BothWays {
  private final RecordEncoder quick;
  private final RecordEncoder careful;

  public BothWays(Supplier<RecordEncoder> encoders) {
    quick = encoders.get();
    careful = encoders.get();
    careful.readBackAlways();
  }

  public RowEncoder rows() {
    return new RowEncoder(this::encode, quick::lastKind);
  }

  public byte[] encode(List<?> row) {
    return encode(Values.of(row));
  }

  private byte[] encode(Values row) {
    byte[] record;
    try {
      record = careful.encode(row).clone();
    } catch (InputException refusal) {
      assertThatThrownBy(() -> quick.encode(row)).hasMessage(refusal.getMessage());
      throw refusal;
    }
    assertThat(quick.encode(row)).isEqualTo(record);
    return record;
  }
}
