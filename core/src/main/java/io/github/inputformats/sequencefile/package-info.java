/** SequenceFiles, read by a parser that notices a cut or damaged file. */
@NullMarked
package io.github.inputformats.sequencefile;

import org.jspecify.annotations.NullMarked;
