/** Lines cut at a separator. */
@NullMarked
package io.github.inputformats.internal.format.keyvalue;

import org.jspecify.annotations.NullMarked;
