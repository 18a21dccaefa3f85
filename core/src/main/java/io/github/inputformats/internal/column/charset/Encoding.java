package io.github.inputformats.internal.column.charset;

import io.github.inputformats.internal.option.Options;
import java.io.Serializable;
import java.nio.charset.Charset;

/**
 * The {@code encoding} option, resolved.
 *
 * @param stated whether the user set the option. If so, a file is not refused for looking like
 *     UTF-16 with no byte-order mark
 */
public record Encoding(String name, boolean stated) implements Serializable {
  static final Encoding DEFAULT = of(Options.NONE);

  public static Encoding of(Options options) {
    return new Encoding(options.get(Encodings.OPTION).name(), options.has(Encodings.OPTION));
  }

  public Charset charset() {
    return name.endsWith(DoubleByteCharset.SUFFIX)
        ? Encodings.named(name)
        : CharsetLookup.named(name);
  }
}
