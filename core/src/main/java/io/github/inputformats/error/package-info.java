/** The exceptions that users see. */
@NullMarked
package io.github.inputformats.error;

import org.jspecify.annotations.NullMarked;
