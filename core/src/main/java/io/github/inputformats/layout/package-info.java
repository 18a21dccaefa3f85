/** The model of a fixed record, and the layout language that describes one. */
@NullMarked
package io.github.inputformats.layout;

import org.jspecify.annotations.NullMarked;
