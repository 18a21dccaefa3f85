/** numpy's dtypes as layouts. */
@NullMarked
package io.github.inputformats.internal.layout.dtype;

import org.jspecify.annotations.NullMarked;
