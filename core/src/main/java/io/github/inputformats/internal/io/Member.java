package io.github.inputformats.internal.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;

/** What makes a file an entry of an archive. */
public interface Member extends Serializable {
  SourceFile archive();

  /** Its path in the archive. It is only ever text. */
  String name();

  /**
   * The bytes of the entry, checked as far as the archive allows. Damage is a CorruptFileException.
   */
  InputStream open(SourceFile entry, Storage storage) throws IOException;

  /** The bytes of the archive that a task must read through to reach it. */
  default long bytesBefore() {
    return 0;
  }
}
