package io.github.inputformats.internal.format.edge;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.error.CorruptFileException;
import io.github.inputformats.internal.layout.Layout;
import io.github.inputformats.internal.layout.RecordSchema;
import io.github.inputformats.internal.layout.decode.locate.FieldReader;
import io.github.inputformats.internal.layout.field.Expression;
import io.github.inputformats.internal.layout.field.Field;
import io.github.inputformats.internal.layout.field.Group;
import io.github.inputformats.internal.layout.parse.ExpressionParser;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import io.github.inputformats.internal.redact.StoredValues;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An option that is a number, or an expression of the fields of each file's header and footer.
 *
 * @param schema says how those fields are read; null for a number
 */
public record SizeOption(String key, Expression<Field> expression, @Nullable RecordSchema schema)
    implements Serializable {
  private static final Pattern SIZE = Pattern.compile("\\s*\\d+ ?\\p{Alpha}*\\s*");

  /**
   * Parses an option that is set. {@code plain} checks any value that is the same for all files.
   */
  public static SizeOption of(
      Options options,
      Option<? extends Number> plain,
      Optional<RecordSchema> header,
      Optional<RecordSchema> footer) {
    String text = options.get(option(plain));
    RecordSchema schema = header.or(() -> footer).orElse(null);
    Options constant = options;
    if (!SIZE.matcher(text).matches() && (schema != null || text.matches("(?s).*\\d.*[-+*%].*"))) {
      SizeOption size =
          new SizeOption(
              plain.key(),
              ExpressionParser.parse(plain.key(), text, scope(header, footer)),
              schema);
      if (size.expression.operands().findAny().isPresent()) {
        return size;
      }
      constant = options.with(plain, size.checkedValue(field -> 0).orElse(-1));
    }
    return of(plain.key(), constant.get(plain).longValue());
  }

  /** Extends a numeric option so that it also accepts an expression. */
  public static Option<String> option(Option<? extends Number> plain) {
    return Option.of(
            plain.key(),
            plain.help() + ". It may be an expression of the header's fields",
            text -> SIZE.matcher(text).matches() ? plain.parser().apply(text).toString() : text)
        .alias(plain.aliases().toArray(String[]::new));
  }

  public static SizeOption of(String key, long number) {
    return new SizeOption(key, new Expression.WholeNumber<>(number), null);
  }

  /**
   * The fields that an expression may name: the header's, then the footer's. A name that both have
   * needs its column in front, as in {@code _footer.n}.
   */
  private static Group scope(Optional<RecordSchema> header, Optional<RecordSchema> footer) {
    Group first = header.map(RecordSchema::layout).orElse(Layout.EMPTY).root();
    Group last = footer.map(RecordSchema::layout).orElse(Layout.EMPTY).root();
    List<Field> fields = new ArrayList<>();
    first.fields().stream()
        .filter(field -> footer.stream().noneMatch(other -> other.hasField(field.name())))
        .forEach(fields::add);
    last.fields().stream()
        .filter(field -> header.stream().noneMatch(other -> other.hasField(field.name())))
        .forEach(field -> fields.add(field.movedBy(first.width())));
    fields.add(new Field(Edges.HEADER_COLUMN, 0, first, 0, 0));
    fields.add(new Field(Edges.FOOTER_COLUMN, first.width(), last, 0, 0));
    return first.showing(fields);
  }

  public OptionalLong constant() {
    return expression instanceof Expression.WholeNumber<Field> known
        ? OptionalLong.of(known.number())
        : OptionalLong.empty();
  }

  /** Evaluates the option for one file, given the bytes of its header and footer. */
  long in(byte[] edges, String path) {
    long value =
        checkedValue(
                field -> {
                  FieldReader reader = new FieldReader(field, requireNonNull(schema).reading());
                  if (!reader.readNumber(edges, field.offset())
                      || reader.number() == Long.MAX_VALUE) {
                    throw CorruptFileException.orMisread(
                        path,
                        "it gives no %s, since field %s is null, too large or not a number."
                            .formatted(key, field.name()));
                  }
                  return reader.number();
                })
            .orElseThrow(
                () ->
                    CorruptFileException.orMisread(
                        path, "it gives a " + key + " that overflows, or is not whole."));
    if (value < 0) {
      throw CorruptFileException.orMisread(
          path, "it gives a negative %s, %s.".formatted(key, StoredValues.mark(value)));
    }
    return value;
  }

  private OptionalLong checkedValue(ToLongFunction<Field> values) {
    try {
      return OptionalLong.of(expression.value(values));
    } catch (ArithmeticException overflow) {
      return OptionalLong.empty();
    }
  }
}
