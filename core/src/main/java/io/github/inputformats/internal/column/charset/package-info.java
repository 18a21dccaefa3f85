/** Text in any JDK charset, turned into UTF-8 columns. Invalid bytes are never replaced. */
@NullMarked
package io.github.inputformats.internal.column.charset;

import org.jspecify.annotations.NullMarked;
