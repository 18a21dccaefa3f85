package io.github.inputformats.internal.layout;

import java.io.Serializable;

/**
 * An earlier field that another depends on.
 *
 * @param depth of the struct that encloses both, 0 for the record
 * @param field with its offset counted in that struct
 */
public record Reference(int depth, Field field) implements Serializable {}
