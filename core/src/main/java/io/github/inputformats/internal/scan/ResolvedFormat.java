package io.github.inputformats.internal.scan;

import java.io.Serializable;

/** A format with its options as typed values. It is a value, and is sent to every task. */
public interface ResolvedFormat extends Serializable {
  Framing framing(Demand demand);

  Decoding decoding();
}
