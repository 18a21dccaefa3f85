/** A read's files as Spark's file sources see them: filtered, and with partition columns. */
@NullMarked
package io.github.inputformats.spark.listing;

import org.jspecify.annotations.NullMarked;
