/** The part of a file that one reader reads, and what a plan knows in order to cut it. */
@NullMarked
package io.github.inputformats.internal.scan.slice;

import org.jspecify.annotations.NullMarked;
