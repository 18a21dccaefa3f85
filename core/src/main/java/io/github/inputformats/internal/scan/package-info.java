/** The contracts of a file format, and the reading of one task. */
@NullMarked
package io.github.inputformats.internal.scan;

import org.jspecify.annotations.NullMarked;
