/** The formats as MapReduce knows them: one record a call, over the same block readers. */
@NullMarked
package io.github.inputformats.internal.mapreduce;

import org.jspecify.annotations.NullMarked;
