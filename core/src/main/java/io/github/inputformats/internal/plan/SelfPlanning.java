package io.github.inputformats.internal.plan;

import io.github.inputformats.internal.scan.slice.FileSlice;
import java.util.List;

/** A resolved format whose tasks are not cut by size alone. */
public interface SelfPlanning {
  /** The slices of each task. */
  List<List<FileSlice>> plan(List<FileSlice> wanted, Planner planner);
}
