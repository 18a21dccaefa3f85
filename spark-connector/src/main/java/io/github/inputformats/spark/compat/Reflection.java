package io.github.inputformats.spark.compat;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Calls into Spark whose signatures differ between its releases. A member is chosen by its
 * parameters' types.
 */
final class Reflection {
  private Reflection() {}

  /** A reflective call. */
  private interface Call {
    Object run() throws ReflectiveOperationException;
  }

  static Object call(Object target, String name, Object... arguments) {
    return invoke(target.getClass(), target, name, arguments);
  }

  /** The same, with {@code filler} for each parameter that a later release adds at the end. */
  static Object callPadded(Object target, String name, List<Object> arguments, Object filler) {
    int parameters =
        Arrays.stream(target.getClass().getMethods())
            .filter(method -> method.getName().equals(name))
            .mapToInt(Method::getParameterCount)
            .max()
            .orElse(0);
    return call(
        target,
        name,
        Stream.concat(arguments.stream(), Stream.generate(() -> filler))
            .limit(parameters)
            .toArray());
  }

  static Object callStatic(Class<?> type, String name, Object... arguments) {
    return invoke(type, null, name, arguments);
  }

  private static Object invoke(
      Class<?> type, @Nullable Object target, String name, Object[] arguments) {
    Method method =
        Stream.concat(Arrays.stream(type.getMethods()), Arrays.stream(type.getDeclaredMethods()))
            .filter(candidate -> candidate.getName().equals(name) && accepts(candidate, arguments))
            .findFirst()
            .orElseThrow(() -> unsupported(type, name));
    method.setAccessible(true);
    return run(() -> method.invoke(target, arguments));
  }

  static <T> T construct(Class<T> type, Object... arguments) {
    Constructor<?> constructor =
        Arrays.stream(type.getConstructors())
            .filter(candidate -> accepts(candidate, arguments))
            .findFirst()
            .orElseThrow(() -> unsupported(type, "constructor"));
    return type.cast(run(() -> constructor.newInstance(arguments)));
  }

  /**
   * A copy of a case class with some fields changed, whatever other fields this release gives it.
   */
  @SuppressWarnings("unchecked") // A case class's copy has its class.
  static <T extends scala.Product> T copy(T original, Map<String, Object> changed) {
    Method copy =
        Arrays.stream(original.getClass().getMethods())
            .filter(
                method ->
                    method.getName().equals("copy")
                        && method.getParameterCount() == original.productArity())
            .filter(
                method ->
                    Arrays.stream(method.getParameters())
                        .map(Parameter::getName)
                        .toList()
                        .containsAll(changed.keySet()))
            .findFirst()
            .orElseThrow(() -> unsupported(original.getClass(), "fields " + changed.keySet()));
    Parameter[] fields = copy.getParameters();
    Object[] values =
        IntStream.range(0, fields.length)
            .mapToObj(i -> changed.getOrDefault(fields[i].getName(), original.productElement(i)))
            .toArray();
    return (T) run(() -> copy.invoke(original, values));
  }

  private static boolean accepts(Executable candidate, Object[] arguments) {
    return ClassUtils.isAssignable(
        ClassUtils.toClass(arguments), candidate.getParameterTypes(), true);
  }

  private static Object run(Call call) {
    try {
      return call.run();
    } catch (InvocationTargetException e) {
      // Spark's own exceptions are unchecked to Scala, and pass on as they are.
      return ExceptionUtils.rethrow(e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Spark " + sparkVersion() + " is not supported: " + e, e);
    }
  }

  static IllegalStateException unsupported(Class<?> type, String member) {
    return new IllegalStateException(
        "Spark %s is not supported: its %s lacks the expected %s"
            .formatted(sparkVersion(), type.getName(), member));
  }

  private static String sparkVersion() {
    return org.apache.spark.package$.MODULE$.SPARK_VERSION();
  }
}
