/** Options: each is declared once, as a value, and checked when it is given. */
@NullMarked
package io.github.inputformats.internal.option;

import org.jspecify.annotations.NullMarked;
