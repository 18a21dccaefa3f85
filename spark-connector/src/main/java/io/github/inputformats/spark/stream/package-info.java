/** The options of a stream, and the relation of each of its batches. */
@NullMarked
package io.github.inputformats.spark.stream;

import org.jspecify.annotations.NullMarked;
