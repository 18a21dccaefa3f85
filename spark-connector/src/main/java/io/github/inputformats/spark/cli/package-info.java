/** The command line. */
@NullMarked
package io.github.inputformats.spark.cli;

import org.jspecify.annotations.NullMarked;
