package io.github.inputformats.it;

class H2IT extends DbInputContract {
  @Override
  String url() {
    return "jdbc:h2:mem:dbinput;DB_CLOSE_DELAY=-1;LAZY_QUERY_EXECUTION=1";
  }

  @Override
  String urlWithLogin(String password) {
    return url() + ";USER=" + USER + ";PASSWORD=" + password;
  }

  @Override
  String createKinds() {
    return "CREATE TABLE kinds (id int PRIMARY KEY, a tinyint, b bigint, c decimal(20,3), d double, e real, f boolean, g varchar(9), h char(3), i varbinary(3), j date, k timestamp, l clob); INSERT INTO kinds VALUES (1, 2, 3, 4.5, 6.5, 7.5, true, 'é', 'h', X'01', '1500-01-02', '2026-01-02 03:04:05.678', 'l'); INSERT INTO kinds (id) VALUES (2)";
  }

  @Override
  String countOtherSessions() {
    return "SELECT count(*) - 1 FROM information_schema.sessions";
  }

  @Override
  String ownSession() {
    return "SELECT session_id()";
  }

  @Override
  String endOtherSessions() {
    return "SELECT abort_session(session_id) FROM information_schema.sessions WHERE session_id NOT IN (session_id(), $SPARED)";
  }
}
