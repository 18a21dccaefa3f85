package io.github.inputformats.internal.layout.dtype;

import static java.util.stream.Collectors.toUnmodifiableMap;

import io.github.inputformats.internal.message.Messages;
import io.github.inputformats.internal.option.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a dtype that is one string, such as {@code float32} or {@code <i8,(4,)<f4}. */
final class TypeStrings {
  private static final Pattern ITEM =
      Pattern.compile(
          "(?<outerOrder>[<>|=]?)(?<shape>\\([\\d, ]*\\)|\\d+)? *(?<order>[<>|=]?)(?:np\\.|numpy\\.)?"
              + "(?<word>[a-zA-Z?]\\w*)(?<unit>\\[\\w+])?\\s*(?:(?<comma>,)\\s*|\\z)");

  /** How Python prints a type such as {@code np.float32}. */
  private static final Pattern CLASS = Pattern.compile("<class '([\\w.]+)'>");

  /**
   * The code of each letter and name. C's long has a letter and no size, which is refused, since
   * its size differs between systems.
   */
  private static final Map<String, String> CODES =
      Stream.of(
              "b1 ? bool bool_",
              "i1 b int8 byte",
              "i2 h int16 short",
              "i4 i int32 intc",
              "i8 q int64 longlong int int_ intp",
              "u1 B uint8 ubyte",
              "u2 H uint16 ushort",
              "u4 I uint32 uintc",
              "u8 Q uint64 ulonglong uint uintp",
              "l long",
              "L ulong",
              "f2 e float16 half",
              "f4 f float32 single",
              "f8 d float64 double float",
              "f16 g float128 longdouble",
              "c8 F complex64 csingle",
              "c16 D complex128 cdouble complex",
              "c32 G complex256 clongdouble",
              "M8 M datetime64",
              "m8 m timedelta64",
              "S1 c",
              "S bytes bytes_",
              "U str str_ unicode",
              "V void",
              "O object object_")
          .map(row -> List.of(row.split(" ")))
          .flatMap(row -> row.stream().skip(1).map(word -> Map.entry(word, row.get(0))))
          .collect(toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

  private TypeStrings() {}

  static Descr parse(String text, boolean isAligned) {
    Matcher printed = CLASS.matcher(text);
    Matcher item = ITEM.matcher(printed.matches() ? printed.group(1) : text);
    List<Descr.Member> members = new ArrayList<>();
    do {
      Option.require(item.lookingAt(), Messages.quote(text) + " is no dtype");
      if (members.isEmpty() && item.group("comma") == null) {
        return item(item);
      }
      members.add(new Descr.Member("f" + members.size(), item(item), OptionalLong.empty()));
      item.region(item.end(), item.regionEnd());
    } while (item.regionStart() < item.regionEnd());
    return new Descr.Struct(members, OptionalLong.empty(), isAligned);
  }

  private static Descr item(Matcher item) {
    String word = item.group("word");
    Descr simple =
        new Descr.Simple(
            item.group("outerOrder")
                + item.group("order")
                + CODES.getOrDefault(word, word.replaceFirst("^a(?=\\d*$)", "S"))
                + Objects.requireNonNullElse(item.group("unit"), ""),
            word.length() > 1 && CODES.containsKey(word));
    String shape = item.group("shape");
    return shape == null ? simple : shaped(simple, PythonLiteral.parse(shape));
  }

  /** An array of this shape. As in numpy, one number after text with no size is its size. */
  static Descr shaped(Descr element, Object shape) {
    if (shape instanceof Long size
        && element instanceof Descr.Simple text
        && text.code().matches(".?[SUV]")) {
      return new Descr.Simple(text.code() + size, text.isNamed());
    }
    List<Long> lengths = Dtypes.lengths(shape);
    return lengths.isEmpty() ? element : new Descr.Array(element, lengths);
  }
}
