/** The layout language. */
@NullMarked
package io.github.inputformats.internal.layout.parse;

import org.jspecify.annotations.NullMarked;
