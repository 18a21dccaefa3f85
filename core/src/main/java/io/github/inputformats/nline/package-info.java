/** Lines, in partitions of exactly N. */
@NullMarked
package io.github.inputformats.nline;

import org.jspecify.annotations.NullMarked;
