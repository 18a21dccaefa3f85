/** numpy's files. */
@NullMarked
package io.github.inputformats.internal.format.npy;

import org.jspecify.annotations.NullMarked;
