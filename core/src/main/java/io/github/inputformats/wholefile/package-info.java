/** One record a file, for MapReduce. */
@NullMarked
package io.github.inputformats.wholefile;

import org.jspecify.annotations.NullMarked;
