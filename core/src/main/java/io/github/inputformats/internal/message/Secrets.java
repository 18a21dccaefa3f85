package io.github.inputformats.internal.message;

import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps credentials out of plans, logs and messages. */
public final class Secrets {
  private static final String HIDDEN = "*****";

  private static final List<Pattern> CARRIERS =
      List.of(
          // scheme://user:secret@host
          Pattern.compile("(?<=://)[^/:@\\s]*:(\\S*)(?=@)"),
          // jdbc:oracle:thin:user/secret@host
          Pattern.compile("(?<=jdbc:oracle:)\\w+:[^/@\\s]+/([^@\\s]+)(?=@)"),
          Pattern.compile(
              "(?i)(?:password|passwd|pwd|secret|token|access[._]?key|sig(?:nature)?)=(\\{[^}]*}|[^&;\\s]+)"));

  private Secrets() {}

  /** The text with the credentials of any URL in it replaced by stars. */
  public static String hide(String text) {
    String hidden = text;
    for (Pattern carrier : CARRIERS) {
      hidden =
          carrier
              .matcher(hidden)
              .replaceAll(
                  match ->
                      Matcher.quoteReplacement(
                          match.group().substring(0, match.start(1) - match.start()) + HIDDEN));
    }
    return hidden;
  }

  public static String hide(String text, Collection<String> secrets) {
    String hidden = text;
    for (String secret : secrets) {
      hidden = secret.isEmpty() ? hidden : hidden.replace(secret, HIDDEN);
    }
    return hidden;
  }

  /** The credentials that a URL carries. */
  public static List<String> in(String url) {
    return CARRIERS.stream()
        .flatMap(carrier -> carrier.matcher(url).results())
        .map(match -> match.group(1))
        .toList();
  }
}
