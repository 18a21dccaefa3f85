package io.github.inputformats.internal.layout.decode;

import io.github.inputformats.internal.column.Column;
import io.github.inputformats.internal.column.ColumnType;
import io.github.inputformats.internal.column.ColumnType.StructMember;
import io.github.inputformats.internal.column.ColumnType.StructOf;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.RecordSchema.Mode;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The selected columns that PERMISSIVE adds to a layout's own. Each is null if not selected. */
final class AddedColumns {
  final @Nullable Column corrupt;
  final @Nullable ErrorsColumn errors;

  /** The other selected columns. */
  final StructOf own;

  /**
   * Whether every field must be decoded. Otherwise the selection would decide which records count
   * as bad.
   */
  final boolean checksAll;

  private final StructOf selected;
  private final Map<String, Column> byName = new HashMap<>();

  AddedColumns(RecordSchema schema, StructOf selected) {
    this.selected = selected;
    ErrorsColumn listed = null;
    for (StructMember member : selected.members()) {
      if (isAdded(schema, member, Layout.CORRUPT_RECORD)) {
        byName.put(member.name(), new Column(ColumnType.Scalar.BINARY));
      } else if (isAdded(schema, member, Layout.ERRORS)) {
        listed = new ErrorsColumn(member.type());
        byName.put(member.name(), listed.column);
      }
    }
    errors = listed;
    corrupt = byName.get(Layout.CORRUPT_RECORD);
    own =
        new StructOf(
            selected.members().stream()
                .filter(member -> !byName.containsKey(member.name()))
                .toList());
    checksAll = !byName.isEmpty() || schema.mode() == Mode.DROPMALFORMED;
  }

  private static boolean isAdded(RecordSchema schema, StructMember member, String name) {
    return member.name().equals(name) && schema.mode() == Mode.PERMISSIVE && !schema.hasField(name);
  }

  /** All the selected columns, given those of {@link #own}. */
  List<Column> among(List<Column> ownColumns) {
    Iterator<Column> decoded = ownColumns.iterator();
    return selected.members().stream()
        .map(member -> byName.get(member.name()))
        .map(added -> added == null ? decoded.next() : added)
        .toList();
  }
}
