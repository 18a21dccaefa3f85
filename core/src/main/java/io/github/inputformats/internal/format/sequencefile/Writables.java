package io.github.inputformats.internal.format.sequencefile;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.option.Classes;
import io.github.inputformats.internal.redact.StoredValues;
import io.github.inputformats.internal.scan.RecordBlock;
import java.io.IOException;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;

/** Creates and reads instances of the Writable classes that a file names. */
public final class Writables {
  private Writables() {}

  /** Makes instances of the class, which is not initialised unless it is a Writable. */
  public static Supplier<Writable> factory(String className) {
    Class<?> named = Classes.named(className, "With as=text, the SequenceFile's class");
    if (!Writable.class.isAssignableFrom(named)) {
      throw new InputException(
          "The SequenceFile's class "
              + className
              + " is not a Writable, so it is not instantiated. Set as=typed or as=binary to get its bytes.");
    }
    Configuration conf = new Configuration(false);
    return () ->
        named == NullWritable.class
            ? NullWritable.get()
            : Classes.instance(named.asSubclass(Writable.class), conf);
  }

  /** Reads a record's key (side 0) or value (side 1). The Writable must take all its bytes. */
  public static void read(
      RecordBlock block, int record, int side, DataInputBuffer in, Writable writable) {
    int span = 2 * record + side;
    in.reset(block.bytes(), block.starts()[span], block.ends()[span] - block.starts()[span]);
    try {
      writable.readFields(in);
      if (in.getPosition() != block.ends()[span]) {
        throw new IOException("bytes are left over");
      }
    } catch (IOException | RuntimeException e) {
      throw new InputException(
          "%s: %s cannot read the bytes %s of the record at offset %s (%s). Set as=binary to get them as they are."
              .formatted(
                  block.path(),
                  writable.getClass().getName(),
                  Messages.hex(block.bytes(), block.starts()[span], block.ends()[span]),
                  block.offset(record),
                  StoredValues.markMessage(e)),
          e);
    }
  }
}
