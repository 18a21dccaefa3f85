/** Lines and fixed-width text. */
@NullMarked
package io.github.inputformats.internal.format.lines;

import org.jspecify.annotations.NullMarked;
