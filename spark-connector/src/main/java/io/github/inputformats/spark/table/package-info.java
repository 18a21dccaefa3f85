/** What every format's data source shares: its request, its table, and its V1 shell. */
@NullMarked
package io.github.inputformats.spark.table;

import org.jspecify.annotations.NullMarked;
