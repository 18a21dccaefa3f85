/** Records that each say how long they are. */
@NullMarked
package io.github.inputformats.internal.format.variablelength;

import org.jspecify.annotations.NullMarked;
