package io.github.inputformats.spark.table;

import java.util.OptionalLong;
import org.apache.spark.sql.connector.read.Statistics;

/** A scan's size, by which Spark decides to broadcast it. */
public record Sized(OptionalLong sizeInBytes, OptionalLong numRows) implements Statistics {}
