/** Rows to fixed records: the inverse of the decoders, refusing whatever would not read back. */
@NullMarked
package io.github.inputformats.internal.layout.encode;

import org.jspecify.annotations.NullMarked;
