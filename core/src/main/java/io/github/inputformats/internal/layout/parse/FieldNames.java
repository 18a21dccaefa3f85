package io.github.inputformats.internal.layout.parse;

import static java.util.stream.Collectors.joining;

import io.github.inputformats.internal.layout.field.FieldPath;
import io.github.inputformats.internal.message.Messages;
import java.util.Collection;
import java.util.List;
import java.util.function.ToIntFunction;

/** Finds the field that an option means by a name, which may leave out the structs around it. */
final class FieldNames {
  private FieldNames() {}

  /**
   * Of the paths that end in this name, the one that ranks highest.
   *
   * @param missing how the error starts if there is none
   */
  static FieldPath find(
      String source,
      List<Token> name,
      Collection<FieldPath> paths,
      String missing,
      ToIntFunction<FieldPath> rank) {
    String dotted = name.stream().map(Token::text).collect(joining("."));
    List<FieldPath> named = paths.stream().filter(path -> path.endsWith(dotted)).toList();
    if (named.isEmpty()) {
      throw name.get(0)
          .error(
              source,
              missing
                  + " "
                  + dotted
                  + "."
                  + Messages.didYouMean(
                      dotted, paths.stream().map(path -> path.field().name()).toList()));
    }
    int best = named.stream().mapToInt(rank).max().orElseThrow();
    List<FieldPath> found = named.stream().filter(path -> rank.applyAsInt(path) == best).toList();
    if (found.size() > 1) {
      throw name.get(0)
          .error(
              source,
              "several fields are named %s. Say which, as in %s or %s."
                  .formatted(dotted, found.get(0).name(), found.get(1).name()));
    }
    return found.get(0);
  }
}
