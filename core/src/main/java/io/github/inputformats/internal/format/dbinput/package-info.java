/** SQL tables, by one query or by key ranges. */
@NullMarked
package io.github.inputformats.internal.format.dbinput;

import org.jspecify.annotations.NullMarked;
