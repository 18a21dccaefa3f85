/** Records of one length, end to end. */
@NullMarked
package io.github.inputformats.internal.format.fixedlength;

import org.jspecify.annotations.NullMarked;
