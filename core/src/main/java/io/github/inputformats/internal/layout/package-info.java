/** The model of a record, which layouts and copybooks compile to. */
@NullMarked
package io.github.inputformats.internal.layout;

import org.jspecify.annotations.NullMarked;
