/** Codecs that need no native Hadoop library and that notice a cut or damaged stream. */
@NullMarked
package io.github.inputformats.compress;

import org.jspecify.annotations.NullMarked;
