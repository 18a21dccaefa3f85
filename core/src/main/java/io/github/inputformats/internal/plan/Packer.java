package io.github.inputformats.internal.plan;

import io.github.inputformats.internal.io.SourceFile.Node;
import io.github.inputformats.internal.scan.slice.FileSlice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Packs slices into even tasks: first those on one node, then on one rack, then the rest. */
final class Packer {
  private static final Node NOWHERE = new Node("", "");

  private final long size;
  private final int parallelism;
  private final int mostFiles;
  private final List<List<FileSlice>> tasks = new ArrayList<>();

  Packer(long size, int parallelism, int mostFiles) {
    this.size = size;
    this.parallelism = parallelism;
    this.mostFiles = mostFiles;
  }

  List<List<FileSlice>> pack(List<FileSlice> slices) {
    Map<Node, List<FileSlice>> byNode = new LinkedHashMap<>();
    Map<Node, Long> load = new HashMap<>();
    for (FileSlice slice : slices) {
      // A slice that fills over half a task is not grouped by node. It gains little from sharing a
      // task, and so keeps its place in file order.
      List<Node> nodes =
          2 * cost(slice) > size ? List.of() : slice.file().nodes(slice.start(), slice.end());
      Node node = NOWHERE;
      if (!nodes.isEmpty()) {
        node =
            Collections.min(nodes, Comparator.comparing(replica -> load.getOrDefault(replica, 0L)));
        load.merge(node, cost(slice), Long::sum);
      }
      byNode.computeIfAbsent(node, key -> new ArrayList<>()).add(slice);
    }
    List<FileSlice> anywhere =
        Objects.requireNonNullElseGet(byNode.remove(NOWHERE), ArrayList::new);
    Map<String, List<FileSlice>> byRack = new LinkedHashMap<>();
    byNode.forEach(
        (node, local) ->
            byRack
                .computeIfAbsent(node.rack(), key -> new ArrayList<>())
                .addAll(fill(local, size)));
    byRack.values().forEach(sameRack -> anywhere.addAll(fill(sameRack, size)));
    List<FileSlice> last = fill(anywhere, evenSize(anywhere));
    if (!last.isEmpty()) {
      tasks.add(last);
    }
    return tasks;
  }

  /**
   * The task size that makes all tasks about equal. If there are more tasks than processors, their
   * number is rounded up to a multiple of the processors.
   */
  private long evenSize(List<FileSlice> slices) {
    long total = slices.stream().mapToLong(Packer::cost).sum();
    long count = total <= size ? 1 : (total - 1) / size + 1;
    if (count > parallelism) {
      count = (count + parallelism - 1) / parallelism * parallelism;
    }
    return (total + count - 1) / count;
  }

  /** Adds the tasks that reach {@code target}, and returns the slices left over. */
  private List<FileSlice> fill(List<FileSlice> slices, long target) {
    List<FileSlice> task = new ArrayList<>();
    long cost = 0;
    long bytes = 0;
    for (FileSlice slice : slices) {
      if (!task.isEmpty() && bytes + slice.length() > size) {
        tasks.add(task);
        task = new ArrayList<>();
        cost = 0;
        bytes = 0;
      }
      task.add(slice);
      cost += cost(slice);
      bytes += slice.length();
      if (cost >= target || task.size() == mostFiles) {
        tasks.add(task);
        task = new ArrayList<>();
        // If a task goes over its target, the excess is counted against the next one, so that the
        // planned number of tasks is kept.
        cost = cost >= target && cost - target < target / 2 ? cost - target : 0;
        bytes = 0;
      }
    }
    return task;
  }

  private static long cost(FileSlice slice) {
    return slice.length() + Planner.OPEN_COST;
  }
}
