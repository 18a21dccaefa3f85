package io.github.inputformats.internal.format.inputformat;

import org.jspecify.annotations.Nullable;

/** A record of a foreign InputFormat. Its key and value may be reused for the next. */
public record Pair(@Nullable Object key, @Nullable Object value) {}
