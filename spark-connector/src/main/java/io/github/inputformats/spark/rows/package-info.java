/** The scans that give a row at a time: any InputFormat, joins and SQL tables. */
@NullMarked
package io.github.inputformats.spark.rows;

import org.jspecify.annotations.NullMarked;
