package io.wakeline.app.matrix;

import static java.util.stream.Collectors.joining;

import io.wakeline.testkit.Database;
import io.wakeline.testkit.Sql;
import io.wakeline.testkit.SqlFailure;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A source table of catalogue types, and the rows that it should have. Beside its columns {@code c0, c1, ...} it has
 * {@code n}, by which the test finds a row.
 */
final class SampleTable {
    private final String name;
    private final Make make;
    private final List<EdgeType> types;
    private final Map<Integer, List<String>> rows = new TreeMap<>();

    /** {@code constraints} is empty, or starts with a comma. */
    SampleTable(Sql source, Make make, String name, List<EdgeType> types, String constraints) {
        this.name = name;
        this.make = make;
        this.types = types;
        source.execute("CREATE TABLE " + name + " (n int NOT NULL, "
                + each(i -> "c" + i + " " + types.get(i).typeIn(make)) + constraints + ")");
    }

    String name() {
        return name;
    }

    List<EdgeType> types() {
        return types;
    }

    /** Null if there is none. */
    List<String> row(int n) {
        return rows.get(n);
    }

    void insert(Sql source, int n, List<String> values) {
        source.update(
                "INSERT INTO " + name + " VALUES (" + n + ", "
                        + each(i -> types.get(i).parameter(make)) + ")",
                bound(values));
        rows.put(n, values);
    }

    void update(Sql source, int n, int newN, List<String> values) {
        source.update(
                "UPDATE " + name + " SET n = " + newN + ", "
                        + each(i -> "c" + i + " = " + types.get(i).parameter(make)) + " WHERE n = " + n,
                bound(values));
        rows.remove(n);
        rows.put(newN, values);
    }

    void delete(Sql source, int n) {
        source.execute("DELETE FROM " + name + " WHERE n = " + n);
        rows.remove(n);
    }

    /** Each value that the table should have, as {@code n TYPE value}. */
    List<String> expected() {
        List<String> cells = new ArrayList<>();
        rows.forEach((n, values) ->
                IntStream.range(0, types.size()).forEach(i -> cells.add(cell(n, i, values.get(i)))));
        return cells;
    }

    /** As {@link #expected}, read with the database's own driver. */
    List<String> read(Database database) {
        List<String> cells = new ArrayList<>();
        String sql = "SELECT n, " + each(i -> "c" + i) + " FROM " + name + " ORDER BY n";
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(sql)) {
            while (row.next()) {
                for (int i = 0; i < types.size(); i++) {
                    cells.add(cell(row.getInt(1), i, types.get(i).plain(database.canonicalValue(row, i + 2))));
                }
            }
        } catch (SQLException e) {
            throw new SqlFailure(sql, e);
        }
        return cells;
    }

    private String cell(int n, int column, String value) {
        return n + " " + types.get(column) + " " + (value == null ? "NULL" : "'" + value + "'");
    }

    private Object[] bound(List<String> values) {
        return IntStream.range(0, types.size())
                .mapToObj(i -> types.get(i).bound(values.get(i), make))
                .toArray();
    }

    private String each(IntFunction<String> text) {
        return IntStream.range(0, types.size()).mapToObj(text).collect(joining(", "));
    }
}
