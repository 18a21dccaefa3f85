/** What a file holds under a layout, for someone who is checking that layout. */
@NullMarked
package io.github.inputformats.internal.inspect;

import org.jspecify.annotations.NullMarked;
