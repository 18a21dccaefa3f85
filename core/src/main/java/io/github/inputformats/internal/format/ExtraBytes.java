package io.github.inputformats.internal.format;

import io.github.inputformats.internal.option.Option;

/** What to do with bytes past the layout's end, or after the counted records. */
public enum ExtraBytes {
  FAIL,
  IGNORE;

  public static final Option<ExtraBytes> OPTION =
      Option.choice(
              "extraBytes",
              "bytes past the layout's end, or after the records that recordCount counts: fail or ignore",
              ExtraBytes.class)
          .orElse("fail");
}
