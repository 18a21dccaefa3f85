/** Decoded values, a column at a time, and their types. */
@NullMarked
package io.github.inputformats.column;

import org.jspecify.annotations.NullMarked;
