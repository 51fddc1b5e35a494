package io.wakeline.connector.postgresql.catalog;

import io.wakeline.connector.jdbc.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * A column, as {@code pg_attribute} has it.
 *
 * @param generated {@code s} for stored, {@code v} for virtual, or empty
 * @param identity {@code a} for always, {@code d} for by default, or empty
 * @param collation the OID of a collation other than the type's own, or 0
 * @param large whether values are readily stored out of line
 * @param version changes whenever the column is altered in any way
 * @param defaultOid the OID of its default or generation expression, or 0
 * @param inputs for a generated column, the numbers of the columns that it is computed from
 * @param formula for a generated column, a digest of its expression
 */
public record Attribute(
        int number,
        String name,
        long type,
        int modifier,
        String typeName,
        boolean notNull,
        String generated,
        String identity,
        boolean serial,
        long collation,
        boolean large,
        String version,
        long defaultOid,
        List<Integer> inputs,
        String formula) {

    // pg_get_expr would wait for a lock on the table, so the expression's tree is searched as text instead.
    private static final String QUERY = """
            SELECT a.attrelid AS owner, a.attnum, a.attname, a.atttypid, a.atttypmod,
                   format_type(a.atttypid, a.atttypmod) AS type_name, a.attnotnull, a.attgenerated, a.attidentity,
                   coalesce(d.adbin::text LIKE '%{FUNCEXPR :funcid 1574 %', false) AS serial,
                   CASE WHEN a.attcollation <> t.typcollation THEN a.attcollation ELSE 0 END AS collation,
                   a.attstorage IN ('x', 'e') AS large, a.xmin::text AS version, coalesce(d.oid, 0) AS default_oid,
                   CASE WHEN a.attgenerated <> '' THEN ARRAY(
                       SELECT DISTINCT m[1] FROM regexp_matches(d.adbin::text, ':varattno ([0-9]+)', 'g') m
                   ) END AS inputs,
                   CASE WHEN a.attgenerated <> '' THEN hashtextextended(d.adbin::text COLLATE "C", 0)::text
                        ELSE '' END AS formula
            FROM pg_attribute a
            JOIN pg_type t ON t.oid = a.atttypid
            LEFT JOIN pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum
            WHERE a.attrelid = ANY (?::oid[]) AND a.attnum > 0 AND NOT a.attisdropped
            ORDER BY a.attrelid, a.attnum""";

    public static Map<Long, List<Attribute>> read(Sql sql, Collection<Long> tables) {
        return Lists.byOwner(sql, QUERY, Attribute::from, Lists.oids(tables));
    }

    private static Attribute from(ResultSet row) throws SQLException {
        return new Attribute(
                row.getInt("attnum"),
                row.getString("attname"),
                row.getLong("atttypid"),
                row.getInt("atttypmod"),
                row.getString("type_name"),
                row.getBoolean("attnotnull"),
                row.getString("attgenerated"),
                row.getString("attidentity"),
                row.getBoolean("serial"),
                row.getLong("collation"),
                row.getBoolean("large"),
                row.getString("version"),
                row.getLong("default_oid"),
                Lists.texts(row, "inputs").stream().map(Integer::valueOf).toList(),
                row.getString("formula"));
    }

    public static String typeId(long type, int modifier) {
        return type + ":" + modifier;
    }

    public String typeId() {
        return typeId(type, modifier);
    }

    public boolean isGenerated() {
        return !generated.isEmpty();
    }
}
