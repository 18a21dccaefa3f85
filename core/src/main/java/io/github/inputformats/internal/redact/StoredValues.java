package io.github.inputformats.internal.redact;

import java.util.regex.Pattern;

/**
 * Marks the parts of a message that come from a user's data. The code that finds a problem then
 * need not know of the option {@code redact}: the marked parts are dropped as the error leaves us.
 */
public final class StoredValues {
  // Unicode keeps these two code points for a program's own use.
  private static final String START = "\uFDD0";
  private static final String END = "\uFDD1";
  private static final Pattern MARKED = Pattern.compile(START + "[^" + END + "]*" + END + "?");

  private StoredValues() {}

  /** Marks a value, for the message of an InputException. */
  public static String mark(Object value) {
    return START + shown(value.toString()) + END;
  }

  /** An error of code that is not ours, whose message may quote the data. */
  public static String markMessage(Throwable foreign) {
    String message = foreign.getMessage();
    return foreign.getClass().getName() + (message == null ? "" : ": " + mark(message));
  }

  /** A message with its values, and no marks. */
  public static String shown(String message) {
    return message.replace(START, "").replace(END, "");
  }

  /** A message without its values. */
  public static String hidden(String message) {
    return MARKED.matcher(message).replaceAll("[redacted]");
  }
}
