/** The data sources, one class a format. */
@NullMarked
package io.github.inputformats.spark;

import org.jspecify.annotations.NullMarked;
