/** N lines a split, for MapReduce. */
@NullMarked
package io.github.inputformats.nline;

import org.jspecify.annotations.NullMarked;
