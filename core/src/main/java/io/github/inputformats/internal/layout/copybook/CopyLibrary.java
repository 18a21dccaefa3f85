package io.github.inputformats.internal.layout.copybook;

import java.util.Optional;

/** The files that a COPY may name. */
public interface CopyLibrary {
  /** The text of the file of exactly this name, if there is one. A name holds no folder. */
  Optional<String> read(String name);
}
