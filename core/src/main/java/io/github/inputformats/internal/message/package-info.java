/** The wording that errors share, and what they must not show. */
@NullMarked
package io.github.inputformats.internal.message;

import org.jspecify.annotations.NullMarked;
