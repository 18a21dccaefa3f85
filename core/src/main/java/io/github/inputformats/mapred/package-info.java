/** The formats for Hadoop's old {@code mapred} API. */
@NullMarked
package io.github.inputformats.mapred;

import org.jspecify.annotations.NullMarked;
