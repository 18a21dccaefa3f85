/** The exceptions that users see, and the wording that they share. */
@NullMarked
package io.github.inputformats.error;

import org.jspecify.annotations.NullMarked;
