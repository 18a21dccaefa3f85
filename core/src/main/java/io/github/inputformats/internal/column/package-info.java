/** Decoded values, a column at a time, and their types. */
@NullMarked
package io.github.inputformats.internal.column;

import org.jspecify.annotations.NullMarked;
