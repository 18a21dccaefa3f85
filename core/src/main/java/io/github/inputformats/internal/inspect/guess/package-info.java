/** Ways to read a file of which nothing is known. No read ever applies one. */
@NullMarked
package io.github.inputformats.internal.inspect.guess;

import org.jspecify.annotations.NullMarked;
