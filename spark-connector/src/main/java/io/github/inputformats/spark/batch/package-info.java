/** A task's side of a file scan: blocks become Spark's columnar batches. */
@NullMarked
package io.github.inputformats.spark.batch;

import org.jspecify.annotations.NullMarked;
