/** Records of one length, end to end. */
@NullMarked
package io.github.inputformats.fixedlength;

import org.jspecify.annotations.NullMarked;
