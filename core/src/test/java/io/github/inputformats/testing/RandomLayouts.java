package io.github.inputformats.testing;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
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
    for (int left = random.nextInt(4) == 0 ? 1 + random.nextInt(2) : 0; left > 0; left--) {
      int length = 1 + random.nextInt(3);
      Supplier<Object> inner = element.value();
      element =
          new Sample(
              element.text().replace("#", "#[" + length + "]"),
              () -> Stream.generate(inner).limit(length).toList());
    }
    return new Sample(element.text().replace("#", ""), element.value());
  }

  private Sample orNull(Sample sample) {
    return new Sample(sample.text(), () -> random.nextInt(4) == 0 ? null : sample.value().get());
  }

  private Sample meaning(int width, String order) {
    int low = random.nextInt(32 - width);
    return switch (random.nextInt(11)) {
      case 0 ->
          new Sample(random.nextBoolean() ? "bool#" : "bool# bits " + low % 8, random::nextBoolean);
      case 1 ->
          new Sample(
              "float16" + order,
              () -> Math.scalb((float) random.nextInt(-2047, 2048), random.nextInt(-24, 6)));
      case 2 ->
          orNull(
              new Sample(
                  "real(24)#",
                  () -> Math.scalb(random.nextGaussian(), random.nextInt(-1070, 1020))));
      case 3 ->
          new Sample("cstring(" + 2 * width + ")#", () -> "é".repeat(random.nextInt(width + 1)));
      case 4 ->
          new Sample(
              "uint32%s bits %s-%s".formatted(order, low, low + width - 1),
              () -> random.nextLong(1L << width));
      case 5 ->
          new Sample(
              "int32%s bits %s-%s".formatted(order, low, low + width),
              () -> random.nextLong(-1L << width, 1L << width));
      case 6 ->
          orNull(
              new Sample(
                  "int16" + order + " scale 1 null -9999 null x'8080'",
                  () -> BigDecimal.valueOf(random.nextInt(-9998, 9999), 1)));
      case 7 ->
          orNull(
              new Sample(
                  "number(6)# right null 'NA'",
                  () -> random.nextLong(-99_999, 99_999) / (1 + 999 * random.nextInt(2))));
      case 8 -> new Sample("text(4)# expect 'LASF'", () -> "LASF");
      case 9 ->
          orNull(
              new Sample(
                  "text(" + 4 * width + ")# encoding 'UTF-16LE' right null ''",
                  () -> "𝄞".repeat(1 + random.nextInt(width))));
      default -> orNull(new Sample("float32" + order + " null -9999.9", random::nextFloat));
    };
  }

  private Sample time(String order) {
    Supplier<LocalDateTime> any =
        () ->
            LocalDate.ofEpochDay(random.nextLong(-719_162, 2_932_896))
                .atStartOfDay()
                .plus(random.nextLong(86_400_000_000L), ChronoUnit.MICROS);
    Supplier<Instant> recent =
        () -> Instant.EPOCH.plus(random.nextLong(-1L << 50, 1L << 50), ChronoUnit.MICROS);
    return switch (random.nextInt(9)) {
      case 0 -> orNull(new Sample("text(11)# as date 'd MMM yyyy'", () -> any.get().toLocalDate()));
      case 1 ->
          orNull(new Sample("packed(5)# as date 'yyyyMMdd' null 0", () -> any.get().toLocalDate()));
      case 2 ->
          new Sample(
              "zoned(5)# as date 'yyDDD' from 1950",
              () -> LocalDate.of(1950, 1, 1).plusDays(random.nextInt(36_525)));
      case 3 -> new Sample("int32" + order + " as date days", () -> any.get().toLocalDate());
      case 4 -> new Sample("text(26)# as timestamp 'yyyy-MM-dd-HH.mm.ss.SSSSSS'", any::get);
      case 5 -> new Sample("number(20)# as timestamp 'yyyyMMddHHmmssSSSSSS'", any::get);
      case 6 ->
          new Sample(
              "text(30)# as timestamp 'yyyy-MM-ddThh:mm a XXX'",
              () -> recent.get().truncatedTo(ChronoUnit.MINUTES));
      case 7 ->
          new Sample(
              "int64" + order + " as timestamp " + (random.nextBoolean() ? "nanos" : "micros"),
              recent::get);
      default ->
          new Sample(
              "int40" + order + " as timestamp seconds",
              () -> recent.get().truncatedTo(ChronoUnit.SECONDS));
    };
  }

  /** The # stands where an array's length would go. */
  private Sample element(int depth) {
    int width = 1 + random.nextInt(15);
    int scale = random.nextBoolean() ? 0 : random.nextInt(-1, 5);
    String order = random.nextBoolean() ? "# big" : "# little";
    if (random.nextInt(5) < 2) {
      return random.nextBoolean() ? meaning(width, order) : time(order);
    }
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
