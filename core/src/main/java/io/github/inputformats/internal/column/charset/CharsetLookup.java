package io.github.inputformats.internal.column.charset;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.spi.CharsetProvider;
import java.util.Map;
import java.util.MissingResourceException;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Finds a charset in the JDK or in a job's own jars. {@link Charset#forName} asks only the system
 * class loader, which does not see what Spark's {@code --jars} and {@code --packages} add.
 */
final class CharsetLookup {
  static final String LIBRARY_ADVICE =
      "For other code pages, such as cp1390, add com.ibm.icu:icu4j-charset to the job, in the version of Spark's icu4j if it has one";

  /** A search is slow, and a later caller's thread may not see the job's jars. */
  private static final Map<String, Charset> FOUND = new ConcurrentHashMap<>();

  private CharsetLookup() {}

  static Charset named(String name) {
    Charset charset = FOUND.get(name);
    if (charset == null) {
      charset = Charset.isSupported(name) ? Charset.forName(name) : provided(name);
      FOUND.put(name, charset);
      FOUND.putIfAbsent(charset.name(), charset);
    }
    return charset;
  }

  private static Charset provided(String name) {
    String unknown = "The charset %s is unknown. %s.".formatted(name, LIBRARY_ADVICE);
    // ICU knows most of IBM's pages only as ibm-1390, where the JDK's names are like cp1390.
    String ibmName = name.replaceFirst("(?i)^cp(?=\\d+$)", "ibm-");
    try {
      return Stream.of(
              Thread.currentThread().getContextClassLoader(), CharsetLookup.class.getClassLoader())
          .filter(Objects::nonNull)
          .distinct()
          .map(loader -> provided(loader, name, ibmName))
          .flatMap(Optional::stream)
          .findFirst()
          // Executors look a charset up by its own name, so they would get the JDK's of that name.
          .map(found -> Charset.isSupported(found.name()) ? Charset.forName(found.name()) : found)
          .orElseThrow(() -> new IllegalArgumentException(unknown));
    } catch (ServiceConfigurationError | LinkageError | MissingResourceException e) {
      // ICU fails in these ways if icu4j is missing, or is of another version.
      throw new IllegalArgumentException(unknown, e);
    }
  }

  private static Optional<Charset> provided(ClassLoader loader, String... names) {
    return ServiceLoader.load(CharsetProvider.class, new IcuLoader(loader)).stream()
        .map(ServiceLoader.Provider::get)
        .flatMap(provider -> Stream.of(names).map(provider::charsetForName))
        .filter(Objects::nonNull)
        .findFirst();
  }

  /**
   * Defines ICU's classes anew. ICU reads its tables through the loader of icu4j. Spark 4 has that
   * jar on the system class path, from where the tables in a job's jar cannot be seen.
   */
  private static final class IcuLoader extends ClassLoader {
    IcuLoader(ClassLoader parent) {
      super(parent);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (!name.startsWith("com.ibm.icu.")) {
        return super.loadClass(name, resolve);
      }
      synchronized (getClassLoadingLock(name)) {
        Class<?> loaded = findLoadedClass(name);
        return loaded == null ? findClass(name) : loaded;
      }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
        if (in == null) {
          throw new ClassNotFoundException(name);
        }
        byte[] code = in.readAllBytes();
        return defineClass(name, code, 0, code.length);
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }
}
