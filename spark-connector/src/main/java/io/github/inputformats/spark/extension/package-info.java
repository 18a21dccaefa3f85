/**
 * What we add to a session: rules and strategies that change only plans with a relation or function
 * of ours.
 */
@NullMarked
package io.github.inputformats.spark.extension;

import org.jspecify.annotations.NullMarked;
