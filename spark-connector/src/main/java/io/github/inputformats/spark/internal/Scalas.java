package io.github.inputformats.spark.internal;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.util.CaseInsensitiveMap;
import scala.Tuple2;

/**
 * Scala's collections from Java, with no Seq in any signature: that class differs between 2.12 and
 * 2.13.
 */
public final class Scalas {
  private Scalas() {}

  /** The elements of any Scala collection. */
  static List<Object> elements(Object iterable) {
    List<Object> elements = new ArrayList<>();
    for (scala.collection.Iterator<?> rest = ((scala.collection.Iterable<?>) iterable).iterator();
        rest.hasNext(); ) {
      elements.add(rest.next());
    }
    return elements;
  }

  /** A Scala List, which is a Seq in both versions, for reflective calls. */
  static Object seq(List<?> elements) {
    scala.collection.immutable.List<Object> list = scala.collection.immutable.List$.MODULE$.empty();
    for (int i = elements.size() - 1; i >= 0; i--) {
      list = new scala.collection.immutable.$colon$colon<>(elements.get(i), list);
    }
    return list;
  }

  /** The options of a V1 call, with their keys as the user wrote them. */
  public static Map<String, String> options(
      scala.collection.immutable.Map<String, String> options) {
    Map<String, String> copy = new LinkedHashMap<>();
    for (Object entry :
        elements(
            options instanceof CaseInsensitiveMap<?> folded ? folded.originalMap() : options)) {
      Tuple2<?, ?> pair = (Tuple2<?, ?>) entry;
      copy.put((String) pair._1(), (String) pair._2());
    }
    return copy;
  }

  /** Calls a method with no arguments whose return type differs between the versions. */
  static Object get(Object target, String method) {
    return reflect(() -> target.getClass().getMethod(method).invoke(target));
  }

  /** A reflective call. */
  interface Reflective<T> {
    T call() throws ReflectiveOperationException;
  }

  static <T> T reflect(Reflective<T> call) {
    try {
      return call.call();
    } catch (InvocationTargetException e) {
      throw new IllegalArgumentException(
          String.valueOf(requireNonNull(e.getCause()).getMessage()), e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This Spark release is not supported", e);
    }
  }
}
