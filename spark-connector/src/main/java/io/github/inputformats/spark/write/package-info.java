/**
 * Writing. Spark's file writer makes the files, and this package applies the save mode and moves
 * them into place.
 */
@NullMarked
package io.github.inputformats.spark.write;

import org.jspecify.annotations.NullMarked;
