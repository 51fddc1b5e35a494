package io.wakeline.testkit;

import java.util.List;

/** Something that runs SQL for a test. Failures are unchecked and name the statement. */
public interface Sql {
    /** Runs the statements in order. */
    void execute(String... statements);

    /** Runs one statement with a value bound to each question mark. */
    void update(String statement, Object... values);

    /** One string for each row: its values joined by {@code |}, with {@code NULL} for a null. */
    List<String> query(String sql);

    /** The result of a query that returns exactly one row. */
    default String queryValue(String sql) {
        List<String> rows = query(sql);
        if (rows.size() != 1) {
            throw new AssertionError("Expected one row from " + sql + ", but got " + rows);
        }
        return rows.get(0);
    }

    default long queryLong(String sql) {
        return Long.parseLong(queryValue(sql));
    }

    /** The number of rows in a table, which a WHERE clause may follow. */
    default long count(String table) {
        return queryLong("SELECT count(*) FROM " + table);
    }
}
