/** Framings and decodings that several formats share. */
@NullMarked
package io.github.inputformats.internal.format.common;

import org.jspecify.annotations.NullMarked;
