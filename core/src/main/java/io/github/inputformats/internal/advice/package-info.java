/** Finds the likely cause of a failed read, by trying other options on the file's first records. */
@NullMarked
package io.github.inputformats.internal.advice;

import org.jspecify.annotations.NullMarked;
