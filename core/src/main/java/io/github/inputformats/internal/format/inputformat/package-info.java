/** Anyone's InputFormat, of either Hadoop API, made safe to run in Spark. */
@NullMarked
package io.github.inputformats.internal.format.inputformat;

import org.jspecify.annotations.NullMarked;
