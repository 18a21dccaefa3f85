package io.github.inputformats.internal.layout.encode;

/** A value that its field cannot hold. The message says why, and the caller says where. */
final class Misfit extends Exception {
  private static final long serialVersionUID = 1L;

  Misfit(String reason) {
    super(reason);
  }
}
