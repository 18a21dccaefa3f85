package io.github.inputformats.it;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;

/** H2, but only for those who give its property. */
public final class GuardedDriver extends org.h2.Driver {
  static final String PROPERTY = "oracle.net.encryptionClient";

  @Override
  public boolean acceptsURL(String url) {
    return url.startsWith("jdbc:guarded:");
  }

  @Override
  public Connection connect(String url, Properties properties) throws SQLException {
    if (!acceptsURL(url)) {
      return null;
    }
    if (!"REQUIRED".equals(properties.getProperty(PROPERTY))) {
      throw new SQLException("The connection would not be encrypted");
    }
    return super.connect("jdbc:h2:mem:", new Properties());
  }
}
