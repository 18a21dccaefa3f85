/** The contracts of a file format. */
@NullMarked
package io.github.inputformats.internal.scan;

import org.jspecify.annotations.NullMarked;
