package io.github.inputformats.charset;

import io.github.inputformats.column.Column;

/** Which ends of a text field lose their characters up to U+0020. */
public enum Trim {
  BOTH,
  RIGHT,
  NONE;

  /** Trims one UTF-8 value. No byte of a longer character is in that range. */
  void apply(byte[] utf8, Column column, int slot) {
    int start = column.starts[slot];
    int end = column.ends[slot];
    while (this != NONE && end > start && (utf8[end - 1] & 0xFF) <= ' ') {
      end--;
    }
    while (this == BOTH && start < end && (utf8[start] & 0xFF) <= ' ') {
      start++;
    }
    column.starts[slot] = start;
    column.ends[slot] = end;
  }
}
