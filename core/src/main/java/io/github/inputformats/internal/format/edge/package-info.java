/** A file's own header and footer, for the formats that have them. */
@NullMarked
package io.github.inputformats.internal.format.edge;

import org.jspecify.annotations.NullMarked;
