/** Map-side joins of sorted, equally partitioned inputs, with both of those things checked. */
@NullMarked
package io.github.inputformats.internal.format.composite;

import org.jspecify.annotations.NullMarked;
