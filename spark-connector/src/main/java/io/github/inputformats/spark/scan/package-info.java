/** The plan of the columnar scan that all block formats share, and what is pushed down into it. */
@NullMarked
package io.github.inputformats.spark.scan;

import org.jspecify.annotations.NullMarked;
