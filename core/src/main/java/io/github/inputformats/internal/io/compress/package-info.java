/** Codecs that need no native Hadoop library and that notice a cut or damaged stream. */
@NullMarked
package io.github.inputformats.internal.io.compress;

import org.jspecify.annotations.NullMarked;
