/** Spark's filters, and their translation into other forms. */
@NullMarked
package io.github.inputformats.spark.filter;

import org.jspecify.annotations.NullMarked;
