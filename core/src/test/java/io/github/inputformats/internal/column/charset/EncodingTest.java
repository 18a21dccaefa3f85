package io.github.inputformats.internal.column.charset;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.inputformats.internal.option.Options;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.spi.CharsetProvider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EncodingTest {
  private static final String LIBRARY = "com.ibm.icu:icu4j-charset";

  @TempDir Path jobJar;

  @Test
  void aCharsetOfTheJobStaysKnownWhereItsJarsAreNotSeen() throws IOException {
    Encoding encoding = resolveWith(Provider.class.getName(), "job-page");
    assertThat(encoding.charset().name()).isEqualTo("x-job-page");
  }

  @Test
  void anIbmPageIsAlsoFoundAsCp() throws IOException {
    assertThat(resolveWith(Provider.class.getName(), "CP99999").name()).isEqualTo("x-ibm-page");
  }

  @Test
  void aProviderDoesNotReplaceACharsetOfTheJdk() throws IOException {
    assertThat(resolveWith(Provider.class.getName(), "job-koi").charset())
        .isSameAs(Charset.forName("KOI8-U"));
  }

  @Test
  void anUnknownPageNamesTheLibrary() {
    assertThatThrownBy(() -> resolveWith(Provider.class.getName(), "cp99998"))
        .hasMessageContainingAll("cp99998", LIBRARY);
  }

  @Test
  void aProviderThatCannotBeLoadedNamesTheLibrary() {
    assertThatThrownBy(() -> resolveWith("com.ibm.icu.Missing", "cp99998"))
        .hasMessageContainingAll("cp99998", LIBRARY);
  }

  @Test
  void anExecutorThatLacksThePageNamesTheLibrary() {
    assertThatThrownBy(() -> new Encoding("x-only-on-the-driver", true).charset())
        .hasMessageContainingAll("x-only-on-the-driver", LIBRARY);
  }

  private Encoding resolveWith(String provider, String name) throws IOException {
    Path services = Files.createDirectories(jobJar.resolve("META-INF/services"));
    Files.writeString(services.resolve(CharsetProvider.class.getName()), provider);
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    try (var job = new URLClassLoader(new URL[] {jobJar.toUri().toURL()}, before)) {
      thread.setContextClassLoader(job);
      return Encoding.of(Options.NONE.with(Encodings.OPTION, name));
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  public static final class Provider extends CharsetProvider {
    private static final Map<String, String> NAMES =
        Map.of("job-page", "x-job-page", "ibm-99999", "x-ibm-page", "job-koi", "KOI8-U");

    @Override
    public Iterator<Charset> charsets() {
      return Collections.emptyIterator();
    }

    @Override
    public @Nullable Charset charsetForName(String alias) {
      String name = NAMES.get(alias);
      return name == null ? null : new RenamedLatin1(name);
    }
  }

  private static final class RenamedLatin1 extends Charset {
    RenamedLatin1(String name) {
      super(name, new String[0]);
    }

    @Override
    public boolean contains(Charset other) {
      return equals(other);
    }

    @Override
    public CharsetDecoder newDecoder() {
      return ISO_8859_1.newDecoder();
    }

    @Override
    public CharsetEncoder newEncoder() {
      return ISO_8859_1.newEncoder();
    }
  }
}
