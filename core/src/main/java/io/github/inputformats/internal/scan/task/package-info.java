/** The reading of one task: its slices in turn, as decoded blocks. */
@NullMarked
package io.github.inputformats.internal.scan.task;

import org.jspecify.annotations.NullMarked;
