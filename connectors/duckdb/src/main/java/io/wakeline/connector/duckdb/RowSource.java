package io.wakeline.connector.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.wakeline.connector.jdbc.Sql;
import io.wakeline.spi.destination.DestinationTables.ColumnType;
import io.wakeline.spi.row.Row;
import io.wakeline.spi.row.Values;
import io.wakeline.spi.table.LogicalType;
import io.wakeline.spi.table.LogicalType.Kind;
import io.wakeline.spi.table.LogicalType.Oddity;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/**
 * Rows as something to select from, with their values in BLOB columns named after their places: {@code c0}, {@code c3}.
 * One row is bound; more go through the appender into a temporary table. The appender wants exact types and fills no
 * defaults, so it never writes the table itself.
 *
 * @param from a FROM item
 * @param bound its parameters
 */
record RowSource(String from, List<Object> bound) {
    private static final String STAGE = "wakeline_rows";
    private static final byte[] BC = " BC".getBytes(UTF_8);

    /** Good until the next source of many rows is made. */
    static RowSource of(Sql sql, List<Row> rows, List<Integer> columns, List<ColumnType> types) {
        if (rows.size() == 1) {
            Values values = new Values().of(rows.get(0));
            List<Object> bound = new ArrayList<>();
            StringJoiner select = new StringJoiner(", ", "(SELECT ", ")");
            for (int column : columns) {
                boolean isNull = values.length(column) < 0;
                select.add("CAST(" + (isNull ? "NULL" : "?") + " AS BLOB) AS c" + column);
                if (!isNull) {
                    bound.add(bytes(values, column, types));
                }
            }
            return new RowSource(select.toString(), bound);
        }
        sql.execute("CREATE OR REPLACE TEMPORARY TABLE " + STAGE
                + columns.stream().map(column -> "c" + column + " BLOB").collect(joining(", ", " (", ")")));
        sql.call(connection -> append(connection, rows, columns, types));
        return new RowSource("temp.main." + STAGE, List.of());
    }

    /** An expression for a value of the source {@code alias}, in its column's type. */
    static String typed(String alias, int column, ColumnType type) {
        String value = alias + ".c" + column;
        return type.type().kind() == Kind.BINARY ? value : "CAST(decode(" + value + ") AS " + type.nativeType() + ")";
    }

    private static long append(Connection connection, List<Row> rows, List<Integer> columns, List<ColumnType> types)
            throws SQLException {
        try (DuckDBAppender appender =
                connection.unwrap(DuckDBConnection.class).createAppender("temp", "main", STAGE)) {
            Values values = new Values();
            for (Row row : rows) {
                values.of(row);
                appender.beginRow();
                for (int column : columns) {
                    if (values.length(column) < 0) {
                        appender.appendNull();
                    } else {
                        appender.append(bytes(values, column, types));
                    }
                }
                appender.endRow();
            }
            // Closing flushes too, but swallows the error.
            return appender.flush();
        }
    }

    private static byte[] bytes(Values values, int column, List<ColumnType> types) {
        byte[] data = values.data();
        int start = values.offset(column);
        int end = start + values.length(column);
        LogicalType type = types.get(column).type();
        if (type.kind() == Kind.BINARY) {
            return HexFormat.of().parseHex(new String(data, start + 2, end - start - 2, UTF_8));
        }
        if (type.holds(Oddity.FAR_YEAR)
                && Arrays.equals(data, Math.max(start, end - BC.length), end, BC, 0, BC.length)) {
            // DuckDB wants the era straight after the date.
            return new String(data, start, end - start - BC.length, UTF_8)
                    .replaceFirst("^\\S+", "$0 (BC)")
                    .getBytes(UTF_8);
        }
        return Arrays.copyOfRange(data, start, end);
    }
}
