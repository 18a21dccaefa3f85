/** COBOL copybooks, compiled into the layout model. */
@NullMarked
package io.github.inputformats.copybook;

import org.jspecify.annotations.NullMarked;
