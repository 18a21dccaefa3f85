/** Writing, through Spark's own save modes and commit protocol. */
@NullMarked
package io.github.inputformats.spark.write;

import org.jspecify.annotations.NullMarked;
