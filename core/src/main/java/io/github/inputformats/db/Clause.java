package io.github.inputformats.db;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** A piece of SQL, and the values to bind to its question marks. */
public record Clause(String sql, List<Serializable> values) implements Serializable {
  public static final Clause TRUE = of("1 = 1");

  public static Clause of(String sql, Serializable... values) {
    return new Clause(sql, List.of(values));
  }

  /** The clauses, each in brackets, with AND or OR between them. With none, it is {@link #TRUE}. */
  public static Clause join(String operator, List<Clause> clauses) {
    if (clauses.isEmpty()) {
      return TRUE;
    }
    return new Clause(
        clauses.stream()
            .map(clause -> "(" + clause.sql() + ")")
            .collect(joining(" " + operator + " ")),
        clauses.stream().flatMap(clause -> clause.values().stream()).toList());
  }

  PreparedStatement prepare(Connection connection) throws SQLException {
    PreparedStatement statement =
        connection.prepareStatement(sql, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
    for (int i = 0; i < values.size(); i++) {
      statement.setObject(i + 1, values.get(i));
    }
    return statement;
  }
}
