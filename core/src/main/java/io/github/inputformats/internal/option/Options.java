package io.github.inputformats.internal.option;

import io.github.inputformats.error.InputException;
import io.github.inputformats.internal.message.Messages;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** A user's options, checked. Readers get typed settings that are resolved from them. */
public final class Options {
  /** In a MapReduce job, an option is the setting of this prefix and its key. */
  public static final String JOB_PREFIX = "inputformats.";

  public static final Options NONE = new Options(new TreeMap<>());

  private final SortedMap<String, String> values;

  private Options(SortedMap<String, String> values) {
    this.values = values;
  }

  /** Checks a user's options. A key with a dot that is no option's alias is left to Hadoop. */
  public static Options parse(Map<String, String> given, List<Option<?>> known) {
    SortedMap<String, String> values = new TreeMap<>();
    given.forEach(
        (name, text) -> {
          Optional<Option<?>> named = named(name, known);
          if (named.isPresent()) {
            Option<?> option = named.get();
            if (text == null) {
              throw new InputException(
                  "Option " + option.key() + " is null. Give it a value or leave it out.");
            }
            Object value = option.parse(text);
            String earlier = values.put(option.key(), text);
            if (earlier != null && !option.parse(earlier).equals(value)) {
              throw new InputException(
                  "Option %s is given twice, once as %s, with different values. Keep one."
                      .formatted(option.key(), name));
            }
          } else if (!name.contains(".")) {
            throw unknown(name, known);
          }
        });
    return new Options(values);
  }

  private static InputException unknown(String name, List<Option<?>> known) {
    List<String> keys = known.stream().map(Option::key).toList();
    return new InputException(
        CobrixOptions.refusal(name)
            .filter(any -> keys.contains("copybook"))
            .orElseGet(
                () -> "Unknown option " + Messages.quote(name) + "." + OptionHints.of(name, keys)));
  }

  /** The option that {@code name} sets, by its key or an alias, in any letter case. */
  public static Optional<Option<?>> named(String name, List<Option<?>> known) {
    return known.stream()
        .filter(
            option ->
                option.key().equalsIgnoreCase(name)
                    || option.aliases().stream().anyMatch(name::equalsIgnoreCase))
        .findFirst();
  }

  /** The options of a MapReduce job: ours under {@link #JOB_PREFIX}, else Hadoop's own names. */
  public static Options ofJob(Configuration conf, List<Option<?>> known) {
    Map<String, String> given = new HashMap<>();
    for (Option<?> option : known) {
      Stream.concat(Stream.of(JOB_PREFIX + option.key()), option.aliases().stream())
          .map(conf::getRaw)
          .filter(Objects::nonNull)
          .findFirst()
          .ifPresent(text -> given.put(option.key(), text));
    }
    return parse(given, known);
  }

  /** The value given, else the default. An option with neither is reported as required. */
  public <T> T get(Option<T> option) {
    return find(option)
        .or(() -> option.defaultText().map(option::parse))
        .orElseThrow(
            () -> new InputException("Option " + option.key() + " is required: " + option.help()));
  }

  /** The value given, with no default. */
  public <T> Optional<T> find(Option<T> option) {
    return Optional.ofNullable(values.get(option.key())).map(option::parse);
  }

  public boolean has(Option<?> option) {
    return values.containsKey(option.key());
  }

  public Options with(Option<?> option, Object value) {
    SortedMap<String, String> changed = new TreeMap<>(values);
    changed.put(option.key(), value.toString());
    return new Options(changed);
  }

  public Options withDefault(Option<?> option, Object value) {
    return has(option) ? this : with(option, value);
  }

  /** A copy of these options, checked again: each must be among {@code known}. */
  public Options checkedAgainst(List<Option<?>> known) {
    return parse(values, known);
  }

  /** The options that are set, by their keys. */
  public SortedMap<String, String> asMap() {
    return new TreeMap<>(values);
  }

  /** Options that {@link #asMap} gave, and so need no check. */
  public static Options ofChecked(Map<String, String> values) {
    return new Options(new TreeMap<>(values));
  }

  public Options without(Option<?> option) {
    SortedMap<String, String> changed = new TreeMap<>(values);
    changed.remove(option.key());
    return new Options(changed);
  }

  /** Refuses any of these options that is set, since it would have no effect. */
  public void refuse(String reason, Option<?>... options) {
    for (Option<?> option : options) {
      if (has(option)) {
        throw new InputException("Option " + option.key() + " cannot be used " + reason + ".");
      }
    }
  }

  /** Shows only the keys, since a value may be a secret. */
  @Override
  public String toString() {
    return values.keySet().toString();
  }
}
