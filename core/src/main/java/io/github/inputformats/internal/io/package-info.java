/** Finding files and reading their stored bytes, on any Hadoop file system. */
@NullMarked
package io.github.inputformats.internal.io;

import org.jspecify.annotations.NullMarked;
