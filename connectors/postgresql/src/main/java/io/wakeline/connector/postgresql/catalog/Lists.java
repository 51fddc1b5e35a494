package io.wakeline.connector.postgresql.catalog;

import io.wakeline.connector.jdbc.Sql;
import io.wakeline.spi.table.TableName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Passes lists to and from catalogue queries as arrays. */
public final class Lists {
    /** Joins the two arrays of {@link #schemas} and {@link #names} to {@code pg_class c} and {@code pg_namespace n}. */
    public static final String NAMED_CLASSES = """
             unnest(?::text[], ?::text[]) AS wanted(schema, name)
            JOIN pg_namespace n ON n.nspname = wanted.schema::name
            JOIN pg_class c ON c.relnamespace = n.oid AND c.relname = wanted.name::name
            """;

    private Lists() {}

    public static Object schemas(Collection<TableName> tables) {
        return tables.stream().map(TableName::schema).toArray(String[]::new);
    }

    public static Object names(Collection<TableName> tables) {
        return tables.stream().map(TableName::name).toArray(String[]::new);
    }

    /** Bind it as {@code ?::oid[]}. */
    public static Object oids(Collection<Long> oids) {
        return oids.stream().mapToLong(Long::longValue).toArray();
    }

    /** An array column; NULL is an empty list. */
    public static List<String> texts(ResultSet row, String column) throws SQLException {
        java.sql.Array array = row.getArray(column);
        return array == null
                ? List.of()
                : Stream.of((Object[]) array.getArray()).map(String::valueOf).toList();
    }

    /** Rows by the OID that they belong to, in their order. */
    public static <T> Map<Long, List<T>> byOwner(Sql sql, String query, Sql.Reader<T> reader, Object... values) {
        Map<Long, List<T>> found = new HashMap<>();
        sql.list(query, row -> Map.entry(row.getLong("owner"), reader.read(row)), values)
                .forEach(entry -> found.computeIfAbsent(entry.getKey(), owner -> new ArrayList<>())
                        .add(entry.getValue()));
        return found;
    }

    public static TableName tableName(ResultSet row) throws SQLException {
        return new TableName(row.getString("nspname"), row.getString("relname"));
    }
}
