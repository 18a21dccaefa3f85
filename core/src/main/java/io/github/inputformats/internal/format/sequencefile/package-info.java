/** SequenceFiles, read by a parser that notices a cut or damaged file. */
@NullMarked
package io.github.inputformats.internal.format.sequencefile;

import org.jspecify.annotations.NullMarked;
