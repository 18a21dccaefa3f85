package io.github.inputformats.spark.compat;

import java.util.List;

/** A scan that can be faster if it knows what its query groups by. Its rows stay the same. */
public interface GroupedScan {
  void expectGroupingBy(List<String> columns);
}
