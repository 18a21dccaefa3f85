/** Writes a layout in the layout language. */
@NullMarked
package io.github.inputformats.internal.layout.print;

import org.jspecify.annotations.NullMarked;
