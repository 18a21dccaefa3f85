/**
 * What all file formats share: slices of files, blocks of records, and the InputFormat over them.
 */
@NullMarked
package io.github.inputformats.block;

import org.jspecify.annotations.NullMarked;
