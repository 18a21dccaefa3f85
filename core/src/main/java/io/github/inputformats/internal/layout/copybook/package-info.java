/** COBOL copybooks, compiled into the layout model. */
@NullMarked
package io.github.inputformats.internal.layout.copybook;

import org.jspecify.annotations.NullMarked;
