/** Cuts files into slices and packs them into tasks. */
@NullMarked
package io.github.inputformats.internal.plan;

import org.jspecify.annotations.NullMarked;
