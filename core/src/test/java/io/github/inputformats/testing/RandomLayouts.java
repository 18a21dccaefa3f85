package io.github.inputformats.testing;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded layouts of every type, and rows that fit them. */
public record RandomLayouts(Random random) {
  /** A layout's text, and a maker of values for it. */
  public record Sample(String text, Supplier<Object> value) {}

  /** Fields, whose value is a map. */
  public Sample fields(int depth) {
    List<Sample> fields = Stream.generate(() -> field(depth)).limit(1 + random.nextInt(4)).toList();
    return new Sample(
        IntStream.range(0, fields.size())
            .mapToObj(i -> "f" + i + " " + fields.get(i).text())
            .collect(joining(", ")),
        () -> {
          Map<String, Object> members = new LinkedHashMap<>();
          IntStream.range(0, fields.size())
              .forEach(i -> members.put("f" + i, fields.get(i).value().get()));
          return members;
        });
  }

  private Sample field(int depth) {
    Sample element = element(depth);
    int length = random.nextInt(4) == 0 ? 1 + random.nextInt(3) : 0;
    return new Sample(
        element.text().replace("#", length == 0 ? "" : "[" + length + "]"),
        length == 0
            ? element.value()
            : () -> Stream.generate(element.value()).limit(length).toList());
  }

  /** The # stands where an array's length would go. */
  private Sample element(int depth) {
    int width = 1 + random.nextInt(15);
    int scale = random.nextBoolean() ? 0 : random.nextInt(-1, 5);
    String order = random.nextBoolean() ? "# big" : "# little";
    return switch (random.nextInt(depth > 0 ? 11 : 10)) {
      case 0 ->
          new Sample(
              "int" + 8 * width + order + " scale " + scale,
              () ->
                  new BigDecimal(
                      new BigInteger(8 * width, random)
                          .subtract(BigInteger.ONE.shiftLeft(8 * width - 1)),
                      scale));
      case 1 ->
          new Sample(
              "uint" + 8 * width + order, () -> new BigDecimal(new BigInteger(8 * width, random)));
      case 2 -> new Sample("float32" + order, random::nextFloat);
      case 3 ->
          new Sample(
              (random.nextBoolean() ? "float64" : "ibm64") + order,
              () -> Math.scalb(random.nextGaussian(), random.nextInt(-200, 200)));
      case 4 ->
          new Sample(
              "ibm32" + order,
              () ->
                  Math.scalb(
                      (double) random.nextInt(-1 << 20, 1 << 20), random.nextInt(-200, 200)));
      case 5 ->
          new Sample(
              "text(" + 2 * width + ")#",
              () ->
                  random
                      .ints(random.nextInt(width + 1), 0, 4)
                      .mapToObj(i -> "" + "aZ9é".charAt(i))
                      .collect(joining()));
      case 6 ->
          new Sample(
              "bytes(" + width + ")#",
              () -> Arrays.copyOf(new BigInteger(200, random).toByteArray(), width));
      case 7 ->
          new Sample("packed(" + width + ")# scale " + scale, () -> digits(2 * width - 1, scale));
      case 8 -> new Sample("zoned(" + width + ")# scale " + scale, () -> digits(width, scale));
      case 9 -> new Sample("number(" + (width + 3) + ",2)#", () -> digits(width + 1, 2));
      default -> {
        Sample members = fields(depth - 1);
        yield new Sample("struct<" + members.text() + ">#", members.value());
      }
    };
  }

  private BigDecimal digits(int count, int scale) {
    BigDecimal value =
        new BigDecimal(
            new BigInteger(130, random).mod(BigInteger.TEN.pow(1 + random.nextInt(count))), scale);
    if (random.nextInt(9) == 0) {
      return null;
    }
    return random.nextBoolean() ? value : value.negate();
  }
}
