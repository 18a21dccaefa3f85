package io.github.inputformats.internal.layout.encode;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.RecordSchema.Rule;
import io.github.inputformats.internal.layout.encode.value.LeafEncoders;
import io.github.inputformats.internal.layout.encode.value.Misfit;
import io.github.inputformats.internal.layout.encode.value.Values;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.Group;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says which nulls {@code writeNulls=initial} replaces, and with what. */
final class InitialValues {
  private final Fillers fillers;
  private final IdentityHashMap<Binding, byte[]> bytes = new IdentityHashMap<>();

  /** For each member, the others of its struct that share its bytes. */
  private final IdentityHashMap<Binding, List<Binding>> rivals = new IdentityHashMap<>();

  private final @Nullable SharedBytes shared;
  private final BitSet inherited;

  InitialValues(RecordSchema schema, @Nullable SharedBytes shared, BitSet inherited) {
    this.shared = shared;
    this.inherited = inherited;
    fillers = new Fillers(schema, new LeafEncoders(schema.reading(), schema.has(Rule.PLAIN_SIGNS)));
  }

  /**
   * Whether a null in this field is replaced. It is not if the field has no column, has {@code not
   * null}, or has a null clause that says how to write a null.
   */
  static boolean applyTo(Binding field) {
    return field.hasColumn()
        && !field.planned().field.has(Field.Mark.NOT_NULL)
        && field.type().constraints().stream().allMatch(found -> found.nulls().isEmpty());
  }

  /** Whether a null member that a record holds is replaced: no other member may have its bytes. */
  boolean replaces(Binding struct, Binding.BoundField part, Values members, long at) {
    Binding member = requireNonNull(part.member());
    if (!applyTo(member) || member.isIn(inherited)) {
      return false;
    }
    // A struct with a when may overlap the type field, which is already written. So the struct is
    // still initialized, and each of its members is checked for overlap by itself.
    boolean isRecordType = member.conditional() && member.type() instanceof Group;
    return shared == null
        || (isRecordType && !yieldsToLater(struct, part, members))
        || (rivalsWithValues(struct, part, members).findAny().isEmpty()
            && !shared.isClaimed(member, (int) at));
  }

  /** Whether a later member that shares this one's bytes has a value. */
  private boolean yieldsToLater(Binding struct, Binding.BoundField part, Values members) {
    int own = struct.children().indexOf(part.member());
    return rivalsWithValues(struct, part, members)
        .anyMatch(rival -> struct.children().indexOf(rival) > own);
  }

  private Stream<Binding> rivalsWithValues(
      Binding struct, Binding.BoundField part, Values members) {
    return rivals
        .computeIfAbsent(
            requireNonNull(part.member()),
            member ->
                struct.parts().stream()
                    .filter(other -> other.planned().field.overlaps(part.planned().field))
                    .flatMap(other -> Stream.ofNullable(other.member()))
                    .filter(Binding::hasColumn)
                    .toList())
        .stream()
        .filter(rival -> !rival.isIn(inherited) && !members.isNull(rival.index()));
  }

  /** The bytes that replace a null in a single field of fixed size. */
  byte[] bytesOf(Binding leaf) {
    return bytes.computeIfAbsent(
        leaf,
        any -> {
          try {
            return fillers.initial(leaf.planned().field, leaf.type());
          } catch (Misfit e) {
            throw leaf.refusalOfNull();
          }
        });
  }

  /** A struct or an array of {@code size} nulls, each of which is then replaced. */
  static Values nulls(int size) {
    return Values.of(Collections.nCopies(size, null));
  }
}
