package io.github.inputformats.internal.layout;

import java.io.Serializable;

/**
 * A field's being equal to a literal.
 *
 * @param literal text as it is, a number in plain decimal, or bytes in hex
 */
public record Condition(Reference subject, String literal) implements Serializable {}
