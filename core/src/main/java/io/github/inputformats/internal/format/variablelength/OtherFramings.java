package io.github.inputformats.internal.format.variablelength;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.format.frame.BlockDescriptors;
import io.github.inputformats.internal.format.frame.Chain;
import io.github.inputformats.internal.format.frame.FortranMarkers;
import io.github.inputformats.internal.format.frame.FrameChain;
import io.github.inputformats.internal.format.frame.FrameParser;
import io.github.inputformats.internal.format.frame.KnownFraming;
import io.github.inputformats.internal.format.frame.RecordDescriptors;
import io.github.inputformats.internal.format.variablelength.VariableLengthFormat.NamedFraming;
import io.github.inputformats.internal.io.ReadBuffer;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.symptom.Symptom;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Refuses a file whose first bytes show another framing than the options name. */
final class OtherFramings {
  private static final int SAMPLE_BYTES = 160 * 1024;

  /** A wrong framing breaks the chain within this many frames. A later break is damage. */
  private static final int EARLY = 2;

  private static final int WORD = RecordDescriptors.WORD;

  private final byte[] sample;
  private final int length;
  private final boolean whole;

  private OtherFramings(byte[] sample, int length, boolean whole) {
    this.sample = sample;
    this.length = length;
    this.whole = whole;
  }

  /** Moves the buffer past the file's header, and checks what follows. */
  static void check(VariableLengthSettings settings, String path, ReadBuffer in)
      throws IOException {
    NamedFraming kind = settings.kind();
    if (kind != NamedFraming.RDW && kind != NamedFraming.BDW && kind != NamedFraming.FORTRAN) {
      in.skip(settings.header());
      return;
    }
    byte[] sample = in.peekAt(settings.header(), SAMPLE_BYTES);
    boolean whole = sample.length < SAMPLE_BYTES;
    OtherFramings forms =
        new OtherFramings(sample, (int) Math.max(0, sample.length - settings.footer()), whole);
    Optional<KnownFraming> other = forms.other(settings.frameParser());
    if (other.isPresent()) {
      // Not a CorruptFileException, since ignoreCorruptFiles would keep the misread rows.
      throw new InputException(
          new Symptom(
              path,
              "it is not framed as %s: at offset %s it starts with %s."
                  .formatted(
                      kind.toString().toLowerCase(Locale.ROOT),
                      settings.header(),
                      Messages.hex(sample, 0, Math.min(2 * WORD, sample.length))),
              "Its lengths are those of " + other.get().settings() + ".",
              ""));
    }
  }

  private Optional<KnownFraming> other(FrameParser named) {
    FrameChain asRecords = KnownFraming.DESCRIPTORS.walk(sample, 0, length);
    if (named instanceof RecordDescriptors && 2 * asRecords.blocks() > asRecords.sizes().size()) {
      return Optional.of(KnownFraming.BLOCKS);
    }
    FrameChain chain = FrameChain.walk(named, sample, 0, length);
    // If some frames are valid blocks, framing=bdw is right and the file is damaged, so no other
    // framing is suggested.
    if (chain.holds(whole)
        || chain.sizes().size() > EARLY
        || (named instanceof BlockDescriptors && asRecords.blocks() > 0)) {
      return Optional.empty();
    }
    return Chain.among(KnownFraming.ALL, Arrays.copyOf(sample, length), whole).stream()
        .filter(
            other -> other.frames().sizes().size() > Math.max(chain.sizes().size(), whole ? 0 : 1))
        .map(Chain::framing)
        // A damaged Fortran file could by chance match a framing that does not check its lengths.
        .filter(
            form ->
                !(named instanceof FortranMarkers)
                    || form.isChecked()
                    || form.equals(KnownFraming.DESCRIPTORS))
        .findFirst();
  }
}
