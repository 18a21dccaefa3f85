package io.github.inputformats.internal.layout.dtype;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.layout.field.Endian;
import io.github.inputformats.internal.layout.parse.LayoutDefaults;
import io.github.inputformats.internal.layout.parse.LayoutParser;
import io.github.inputformats.internal.layout.parse.LayoutParser.Role;
import io.github.inputformats.internal.option.Option;
import io.github.inputformats.internal.option.Options;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the types of one dtype their byte order, and holds the option byteOrder against them. */
final class ByteOrders {
  private final Optional<Endian> option;
  private boolean usesOption;

  /** A type that states the other order than the option. */
  private @Nullable String disagreeing;

  ByteOrders(Optional<Endian> option) {
    this.option = option;
  }

  /** The order of a type that depends on one. */
  Endian of(Descr.Simple type) {
    if (type.code().matches("[<>].*")) {
      Endian stated = type.code().startsWith("<") ? Endian.LITTLE : Endian.BIG;
      if (option.orElse(stated) != stated) {
        disagreeing = type.code();
      }
      return stated;
    }
    usesOption = true;
    // numpy prints a name only for its machine's order, which is little on x86 and ARM.
    Option.require(
        option.isPresent() || type.isNamed(), type.code() + " has no byte order, < or >");
    return option.orElse(Endian.LITTLE);
  }

  /** Refuses a byteOrder that a type contradicts, unless something else takes its order from it. */
  void refuseIgnoredOption(Options options) {
    if (disagreeing != null && !usesOption && !isNeededAroundRecords(options)) {
      throw new InputException(
          "Option byteOrder is %s, but dtype has %s, which states the other order. Leave byteOrder out, or correct the dtype: < is little and > is big."
              .formatted(option.orElseThrow().word(), disagreeing));
    }
  }

  private static boolean isNeededAroundRecords(Options options) {
    return text(options, "framing").filter("fortran"::equalsIgnoreCase).isPresent()
        || Stream.of(Role.HEADER, Role.FOOTER, Role.PREFIX)
            .anyMatch(
                role ->
                    text(options, role.name().toLowerCase(Locale.ROOT))
                        .filter(layout -> needsOrder(role, layout))
                        .isPresent());
  }

  /** An option by its key, since the formats that declare these depend on this package. */
  private static Optional<String> text(Options options, String key) {
    return options.find(Option.text(key, "")).map(String::strip);
  }

  private static boolean needsOrder(Role role, String layout) {
    try {
      LayoutParser.parse(role, layout, new LayoutDefaults(Optional.empty(), LayoutDefaults.PACKED));
      return false;
    } catch (InputException lacksOrder) {
      // Any other mistake in it is reported when its format parses it.
      return true;
    }
  }
}
