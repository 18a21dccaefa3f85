package io.github.inputformats.internal.layout.decode;

import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.RecordSchema.Rule;
import io.github.inputformats.internal.layout.decode.slot.PreparedRecords;
import io.github.inputformats.internal.layout.field.Characters;
import io.github.inputformats.internal.layout.field.FieldPath;
import io.github.inputformats.internal.layout.field.FieldType;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.redact.StoredValues;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.Optional;
import java.util.stream.IntStream;

/** Builds the error message for a bad value. */
record BadValues(RecordSchema schema, Charset charset) {
  private static final int MOST_TEXT_BYTES = 64;

  BadValueException error(
      String path,
      long recordOffset,
      String field,
      PreparedRecords.Excerpt excerpt,
      String problem) {
    String nullClause = nullClause(field, excerpt, problem);
    // Bytes such as 0000-00-00 stand for none. Others may be a shifted field, which a null clause
    // would hide.
    boolean looksLikeNull =
        IntStream.range(excerpt.from(), excerpt.to())
                .map(at -> excerpt.bytes()[at])
                .distinct()
                .count()
            <= 2;
    return new BadValueException(
        path,
        "bad value%s at offset %s (record at offset %s): the bytes %s%s.%s"
            .formatted(
                field.isEmpty() ? "" : " in field " + field.replaceFirst("\\.$", "._"),
                excerpt.offset(),
                recordOffset,
                excerpt.to() > excerpt.from()
                    ? Messages.hex(excerpt.bytes(), excerpt.from(), excerpt.to()) + " "
                    : "",
                problem,
                asText(field, excerpt)
                    .map(text -> " As text they are " + Messages.quoteStored(text) + ".")
                    .orElse("")),
        missingWhen(field).orElse("") + (looksLikeNull ? nullClause : ""),
        (looksLikeNull ? "" : nullClause)
            + "To make bad values null, set mode=PERMISSIVE, or to leave their records out, mode=DROPMALFORMED.");
  }

  /** The null clause that a problem recommends, written out for these bytes. */
  private String nullClause(String field, PreparedRecords.Excerpt excerpt, String problem) {
    if (!problem.contains("a null clause") || excerpt.to() - excerpt.from() > MOST_TEXT_BYTES) {
      return "";
    }
    byte[] stored = excerpt.copy();
    String literal =
        StoredValues.mark(
            asText(field, excerpt)
                .filter(text -> text.equals(new String(stored, charset)) && !text.contains("\""))
                .map(text -> "'" + text.trim().replace("'", "''") + "'")
                .orElse("x'" + HexFormat.of().withUpperCase().formatHex(stored) + "'"));
    return schema.has(Rule.FROM_COPYBOOK)
        ? "For these bytes that is clauses=\"%s null %s\". ".formatted(field, literal)
        : "For these bytes that is null %s after the field's type. ".formatted(literal);
  }

  /** The bytes as text, if their field is stored as characters or if they are all printable. */
  private Optional<String> asText(String field, PreparedRecords.Excerpt excerpt) {
    Optional<FieldType> type =
        FieldPath.all(schema.layout().root())
            .filter(path -> path.name().equals(field))
            .map(path -> path.field().type().innermost().bare())
            .findFirst();
    Charset own = type.orElse(null) instanceof Characters text ? text.charset(charset) : charset;
    String text =
        new String(
            excerpt.bytes(),
            excerpt.from(),
            Math.max(0, Math.min(MOST_TEXT_BYTES, excerpt.to() - excerpt.from())),
            own);
    String printable = text.replaceAll("[\\p{C}\\uFFFD]", ".");
    boolean isText =
        type.map(known -> known instanceof Characters || known.has(FieldType.Trait.TEXTUAL))
            .orElse(false);
    return !text.isEmpty() && (isText || (type.isEmpty() && printable.equals(text)))
        ? Optional.of(printable)
        : Optional.empty();
  }

  /**
   * Advice to add a {@code when}, if the bad field lies in an alternative that has none and so is
   * decoded in every record.
   */
  private Optional<String> missingWhen(String name) {
    Group root = schema.layout().root();
    String subject =
        FieldPath.all(root)
            .filter(path -> path.field().type() instanceof Characters)
            .map(FieldPath::name)
            .findFirst()
            .orElse("KIND");
    String remedy =
        schema.has(Rule.FROM_COPYBOOK)
            ? "as in clauses=\"%1$s when %2$s = '...'\", or leave it out with clauses=\"%1$s skip\""
            : "as in when %2$s = '...' after its type, or leave it out with skip";
    return FieldPath.all(root)
        .filter(
            path ->
                (name + ".").startsWith(path.name() + ".")
                    && path.field().when() == null
                    && path.isAlternative(root))
        .findFirst()
        .map(
            path ->
                ("%1$s shares its bytes with other fields. If only some records hold it, say which with when, "
                        + remedy
                        + ". ")
                    .formatted(path.name(), subject));
  }
}
