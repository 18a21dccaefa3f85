/** SQL tables through Hadoop's DBInputFormat family, split by key ranges. */
@NullMarked
package io.github.inputformats.db;

import org.jspecify.annotations.NullMarked;
