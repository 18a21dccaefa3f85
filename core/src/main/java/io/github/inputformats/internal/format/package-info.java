/** One package for each short name, and the options that several of them share. */
@NullMarked
package io.github.inputformats.internal.format;

import org.jspecify.annotations.NullMarked;
