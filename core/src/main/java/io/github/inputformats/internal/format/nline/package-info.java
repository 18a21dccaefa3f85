/** Lines, in partitions of exactly N. */
@NullMarked
package io.github.inputformats.internal.format.nline;

import org.jspecify.annotations.NullMarked;
