/** Records of one length, for MapReduce, and the description of a layout. */
@NullMarked
package io.github.inputformats.fixedlength;

import org.jspecify.annotations.NullMarked;
