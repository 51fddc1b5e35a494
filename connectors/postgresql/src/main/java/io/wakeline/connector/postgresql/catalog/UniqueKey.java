package io.wakeline.connector.postgresql.catalog;

import io.wakeline.connector.jdbc.Sql;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * A valid unique index over plain columns and all rows.
 *
 * @param immediate false if it is deferrable
 * @param identity whether it was named in REPLICA IDENTITY USING INDEX
 */
public record UniqueKey(String name, List<String> columns, boolean primary, boolean immediate, boolean identity) {
    /** The names of the key columns of {@code pg_index i}. */
    public static final String COLUMNS = """
            ARRAY(SELECT a.attname::text FROM generate_series(0, i.indnkeyatts - 1) k
                  JOIN pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = i.indkey[k] ORDER BY k)""";

    /** Each table's keys, the best to identify rows by first. */
    public static Map<Long, List<UniqueKey>> read(Sql sql, Collection<Long> tables) {
        return Lists.byOwner(
                sql,
                "SELECT i.indrelid AS owner, c.relname, i.indisprimary, i.indimmediate, i.indisreplident, " + COLUMNS
                        + """
                         AS columns
                        FROM pg_index i JOIN pg_class c ON c.oid = i.indexrelid
                        WHERE i.indrelid = ANY (?::oid[]) AND i.indisunique AND i.indisvalid
                          AND i.indexprs IS NULL AND i.indpred IS NULL
                        ORDER BY i.indisprimary DESC, i.indisreplident DESC, i.indnkeyatts, i.indexrelid""",
                row -> new UniqueKey(
                        row.getString("relname"),
                        Lists.texts(row, "columns"),
                        row.getBoolean("indisprimary"),
                        row.getBoolean("indimmediate"),
                        row.getBoolean("indisreplident")),
                Lists.oids(tables));
    }
}
