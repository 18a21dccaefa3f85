/** One record a file. */
@NullMarked
package io.github.inputformats.internal.format.wholefile;

import org.jspecify.annotations.NullMarked;
