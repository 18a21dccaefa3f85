/** The InputFormat of records of variable length. */
@NullMarked
package io.github.inputformats.variablelength;

import org.jspecify.annotations.NullMarked;
