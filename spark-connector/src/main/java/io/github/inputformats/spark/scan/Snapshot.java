package io.github.inputformats.spark.scan;

import io.github.inputformats.internal.io.list.Listing;
import io.github.inputformats.internal.io.read.Storage;
import io.github.inputformats.spark.listing.Partitions;
import io.github.inputformats.spark.table.Request;
import org.apache.spark.sql.types.StructType;

/** One listing, with the partition columns of its folders. */
record Snapshot(Listing listing, Partitions partitions) {
  /** Partition columns that {@code types} names get their types from there. */
  static Snapshot of(Request request, Listing listing, StructType types, Storage storage) {
    return new Snapshot(listing, Partitions.of(request, listing, types, storage));
  }
}
