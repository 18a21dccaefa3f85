/** One record a file. */
@NullMarked
package io.github.inputformats.wholefile;

import org.jspecify.annotations.NullMarked;
