/** How an error tells a user's data from its own words. */
@NullMarked
package io.github.inputformats.internal.redact;

import org.jspecify.annotations.NullMarked;
