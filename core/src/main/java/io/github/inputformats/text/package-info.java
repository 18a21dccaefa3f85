/** Lines, fixed-width text and key-value text. */
@NullMarked
package io.github.inputformats.text;

import org.jspecify.annotations.NullMarked;
