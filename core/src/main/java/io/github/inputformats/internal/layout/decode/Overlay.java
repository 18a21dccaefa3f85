package io.github.inputformats.internal.layout.decode;

import io.github.inputformats.internal.layout.decode.StructDecoder.Part;
import java.util.List;

/**
 * The alternatives of one REDEFINES. One that does not decode is null, and it is a fault only if
 * none does.
 *
 * @param unselected decoded only when the selected ones all fail
 * @param alwaysDecodes whether some alternative takes any bytes
 */
record Overlay(List<Part> selected, List<Part> unselected, boolean alwaysDecodes) {
  void decode(Slots slots, Faults faults) {
    for (Part part : selected) {
      part.decode(slots);
      Faults own = part.decoder().faults;
      for (int slot = own.next(0); slot >= 0; slot = own.next(slot + 1)) {
        part.decoder().column.setNull(slot);
      }
    }
    Faults first = selected.get(0).decoder().faults;
    boolean decodedAll = false;
    for (int slot = first.next(0); slot >= 0 && !alwaysDecodes; slot = first.next(slot + 1)) {
      if (allFail(selected, slot)) {
        if (!decodedAll) {
          unselected.forEach(part -> part.decode(slots));
        }
        decodedAll = true;
        if (allFail(unselected, slot)) {
          faults.add(slot, first, slot);
        }
      }
    }
  }

  private static boolean allFail(List<Part> parts, int slot) {
    for (int i = 0; i < parts.size(); i++) {
      if (!parts.get(i).decoder().faults.has(slot)) {
        return false;
      }
    }
    return true;
  }
}
