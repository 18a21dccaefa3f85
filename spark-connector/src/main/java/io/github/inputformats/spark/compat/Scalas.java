package io.github.inputformats.spark.compat;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.util.CaseInsensitiveMap;
import scala.Tuple2;
import scala.collection.JavaConverters;

/**
 * Scala's collections from Java, with no Seq in any signature: that class differs between 2.12 and
 * 2.13.
 */
public final class Scalas {
  private Scalas() {}

  /** The elements of any Scala collection. */
  public static List<Object> elements(Object iterable) {
    return new ArrayList<>(
        JavaConverters.asJavaCollection((scala.collection.Iterable<?>) iterable));
  }

  /** A Scala List, which is a Seq in both versions, for reflective calls. */
  public static Object seq(List<?> elements) {
    scala.collection.immutable.List<Object> list = scala.collection.immutable.List$.MODULE$.empty();
    for (int i = elements.size() - 1; i >= 0; i--) {
      list = new scala.collection.immutable.$colon$colon<>(elements.get(i), list);
    }
    return list;
  }

  public static scala.collection.immutable.Map<String, String> map(Map<String, String> entries) {
    scala.collection.immutable.HashMap<String, String> map =
        scala.collection.immutable.HashMap$.MODULE$.empty();
    for (Map.Entry<String, String> entry : entries.entrySet()) {
      map = map.updated(entry.getKey(), entry.getValue());
    }
    return map;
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

  /** An immutable Scala set, for reflective calls. */
  static Object set(List<?> elements) {
    return ((scala.collection.immutable.List<?>) seq(elements)).toSet();
  }

  public static <T> Optional<T> optional(scala.Option<T> option) {
    return option.isDefined() ? Optional.of(option.get()) : Optional.empty();
  }
}
