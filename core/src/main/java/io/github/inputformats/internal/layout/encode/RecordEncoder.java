package io.github.inputformats.internal.layout.encode;

import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.layout.Field;
import io.github.inputformats.internal.layout.FieldType;
import io.github.inputformats.internal.layout.FieldType.Group;
import io.github.inputformats.internal.layout.FieldType.Repeated;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import java.nio.charset.Charset;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Encodes rows as records of one layout. One instance serves one task. */
public final class RecordEncoder {
  static final String NO_NULL =
      "the field has no way to store a null; fill it first, as with coalesce";

  private final Binding root;
  private final byte[] blank;
  private final byte[] record;

  /** Set where one field's bytes can depend on another's. */
  private final @Nullable SharedBytes shared;

  /** An encoder of rows that have these columns, into records of {@code length} bytes. */
  public RecordEncoder(RecordSchema schema, int length, StructOf columns) {
    Layout layout = schema.layout();
    Charset charset = schema.charset();
    root = Binding.of(layout, columns, charset);
    blank = new byte[length];
    record = new byte[length];
    if (layout.firstBinaryField().isEmpty()) {
      new TextEncoder(length, charset).pad(blank, 0, 0);
    }
    shared = isIndependent(layout.root()) ? null : new SharedBytes(schema, root, record);
  }

  private static boolean isIndependent(FieldType type) {
    if (type instanceof Repeated array) {
      return array.limit() == null && isIndependent(array.element());
    }
    int end = 0;
    for (Field field :
        type instanceof Group group
            ? group.fields().stream().sorted(Comparator.comparingInt(Field::offset)).toList()
            : List.<Field>of()) {
      if (field.offset() < end
          || field.when() != null
          || field.overlay() != Field.NO_OVERLAY
          || !isIndependent(field.type())) {
        return false;
      }
      end = field.end();
    }
    return true;
  }

  /** The row's record, in an array that the next call reuses. */
  public byte[] encode(Values row) {
    System.arraycopy(blank, 0, record, 0, record.length);
    if (shared != null) {
      shared.clear();
    }
    write(root, row, 0);
    if (shared != null) {
      shared.finish(row);
    }
    return record;
  }

  private void write(Binding field, @Nullable Object value, int at) {
    LeafEncoder leaf = field.leaf();
    if (value == null) {
      if (shared == null && (leaf == null || !leaf.putNull(record, at))) {
        throw field.refusal(null, NO_NULL);
      }
    } else if (leaf != null) {
      if (shared == null) {
        field.put(value, record, at);
      } else {
        shared.put(field, value, at);
      }
    } else if (field.type() instanceof Repeated array) {
      writeElements(field, array, (Values) value, at);
    } else {
      for (Binding member : field.children()) {
        write(member, ((Values) value).get(member.index()), at + member.offset());
      }
    }
  }

  private void writeElements(Binding field, Repeated array, Values elements, int at) {
    if (elements.size() > array.length()
        || (elements.size() < array.length() && array.limit() == null)) {
      throw field.refusal(elements, "the field has " + array.length() + " slots");
    }
    for (int i = 0; i < elements.size(); i++) {
      write(field.children().get(0), elements.get(i), at + i * array.element().width());
    }
  }
}
