/** The entries of zip and tar files. */
@NullMarked
package io.github.inputformats.internal.io.archive;

import org.jspecify.annotations.NullMarked;
