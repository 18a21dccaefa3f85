/**
 * A field, its type, and the earlier fields that it depends on. The types are one sealed family,
 * which Java keeps in one package.
 */
@NullMarked
package io.github.inputformats.internal.layout.field;

import org.jspecify.annotations.NullMarked;
