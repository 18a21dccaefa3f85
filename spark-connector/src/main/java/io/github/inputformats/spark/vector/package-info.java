/** Core's columns as Spark's vectors. */
@NullMarked
package io.github.inputformats.spark.vector;

import org.jspecify.annotations.NullMarked;
