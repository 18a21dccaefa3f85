/** What a reader says of a failure that wrong options may have caused. */
@NullMarked
package io.github.inputformats.internal.symptom;

import org.jspecify.annotations.NullMarked;
