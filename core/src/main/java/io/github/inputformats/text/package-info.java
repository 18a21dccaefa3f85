/** Lines and key-value text, for MapReduce. */
@NullMarked
package io.github.inputformats.text;

import org.jspecify.annotations.NullMarked;
