/** Text in any JDK charset, turned into UTF-8 columns. Invalid bytes are never replaced. */
@NullMarked
package io.github.inputformats.charset;

import org.jspecify.annotations.NullMarked;
