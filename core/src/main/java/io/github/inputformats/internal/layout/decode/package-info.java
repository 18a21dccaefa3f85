/** Layouts applied to blocks: one decoder a selected field, each running down its column. */
@NullMarked
package io.github.inputformats.internal.layout.decode;

import org.jspecify.annotations.NullMarked;
