package io.github.inputformats.internal.layout.dtype;

import static java.util.Objects.requireNonNull;

import io.github.inputformats.internal.layout.dtype.PythonLiteral.Source;
import io.github.inputformats.internal.layout.dtype.PythonLiteral.Tuple;
import io.github.inputformats.internal.option.Option;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Reads the lists, tuples and dicts that spell a dtype.
 *
 * @param isAligned whether structs are padded, which holds for all that an aligned one contains
 */
record DescrParser(boolean isAligned) {
  private static final Pattern REPR =
      Pattern.compile("(?s)(?:np\\.|numpy\\.)?dtype\\((.*?)(, ?align=True)?\\)");

  /** A parenthesis before a digit starts a shape, as in {@code (4,)<f4}, and not a tuple. */
  private static final Pattern LITERAL = Pattern.compile("(?s)([\\['\"{]|\\(\\s*[^\\d\\s)]).*");

  private static final Set<String> KEYS =
      Set.of("names", "formats", "offsets", "titles", "itemsize", "aligned", "metadata");

  /** Reads what Python prints of a dtype or of its descr, or a string that numpy takes for one. */
  static Descr parse(String text) {
    Matcher repr = REPR.matcher(text.strip());
    boolean isRepr = repr.matches();
    String inner = isRepr ? repr.group(1).strip() : text.strip();
    Descr descr =
        new DescrParser(isRepr && repr.group(2) != null)
            .of(LITERAL.matcher(inner).matches() ? PythonLiteral.parse(inner) : inner);
    // The descr of a dtype with no fields is a list of one unnamed field.
    return descr instanceof Descr.Struct struct
            && struct.members().size() == 1
            && struct.members().get(0).name().isEmpty()
            && struct.itemSize().isEmpty()
        ? struct.members().get(0).type()
        : descr;
  }

  Descr of(Object literal) {
    if (literal instanceof List<?> fields) {
      return new Descr.Struct(
          fields.stream().map(this::member).toList(), OptionalLong.empty(), isAligned);
    }
    if (literal instanceof Map<?, ?> dict) {
      return new DescrParser(isAligned || Boolean.TRUE.equals(dict.get("aligned"))).struct(dict);
    }
    if (literal instanceof Tuple tuple) {
      Option.require(tuple.items().size() == 2, "a tuple is a dtype and a shape");
      return pair(tuple.items().get(0), tuple.items().get(1));
    }
    return TypeStrings.parse(literal.toString(), isAligned);
  }

  private Descr pair(Object first, Object second) {
    if (first instanceof Source base && base.text().matches("(np|numpy)\\.record")) {
      return of(second);
    }
    if (second instanceof Map<?, ?> metadata) {
      Option.require(!metadata.containsKey("formats"), "it gives the same bytes two dtypes");
      return of(first);
    }
    return TypeStrings.shaped(of(first), second);
  }

  private Descr.Member member(Object field) {
    List<Object> parts = field instanceof Tuple tuple ? tuple.items() : List.of();
    Option.require(
        parts.size() == 2 || parts.size() == 3, "a field is a name, a dtype and perhaps a shape");
    return new Descr.Member(
        name(parts.get(0)),
        parts.size() == 3 ? pair(parts.get(1), parts.get(2)) : of(parts.get(1)),
        OptionalLong.empty());
  }

  /** A field's name, which numpy gives as a (title, name) pair if the field has a title. */
  private static String name(Object literal) {
    Object name =
        literal instanceof Tuple titled && titled.items().size() == 2
            ? titled.items().get(1)
            : literal;
    Option.require(name instanceof String, "a field's name is a string");
    return (String) name;
  }

  private Descr struct(Map<?, ?> dict) {
    Option.require(
        KEYS.containsAll(dict.keySet()) && dict.containsKey("names") && dict.containsKey("formats"),
        "a dict has names and formats, and perhaps offsets, titles, itemsize and aligned");
    List<?> names = items(dict, "names");
    List<?> formats = items(dict, "formats");
    boolean hasOffsets = dict.containsKey("offsets");
    List<?> offsets = hasOffsets ? items(dict, "offsets") : List.of();
    Option.require(
        formats.size() == names.size() && (!hasOffsets || offsets.size() == names.size()),
        "a dict has as many formats and offsets as names");
    return new Descr.Struct(
        IntStream.range(0, names.size())
            .mapToObj(
                i ->
                    new Descr.Member(
                        name(names.get(i)),
                        of(formats.get(i)),
                        hasOffsets ? bytes(offsets.get(i)) : OptionalLong.empty()))
            .toList(),
        dict.containsKey("itemsize")
            ? bytes(requireNonNull(dict.get("itemsize")))
            : OptionalLong.empty(),
        isAligned);
  }

  private static List<?> items(Map<?, ?> dict, String key) {
    Object value = requireNonNull(dict.get(key));
    Option.require(value instanceof List<?> || value instanceof Tuple, key + " is a list");
    return value instanceof Tuple tuple ? tuple.items() : (List<?>) value;
  }

  private static OptionalLong bytes(Object literal) {
    Option.require(literal instanceof Long, "an offset or an itemsize is a whole number");
    return OptionalLong.of((Long) literal);
  }
}
