package io.wakeline.connector.postgresql.destination;

import io.wakeline.connector.jdbc.Sql;
import io.wakeline.connector.postgresql.catalog.Attribute;
import io.wakeline.connector.postgresql.catalog.Lists;
import io.wakeline.connector.postgresql.catalog.Types;
import io.wakeline.connector.postgresql.catalog.UniqueKey;
import io.wakeline.spi.Failure;
import io.wakeline.spi.destination.ExistingTable;
import io.wakeline.spi.table.TableName;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** Reads destination tables from the catalogue, and remembers the last that was seen of each. */
final class Shapes {
    /** See {@link Shape#stamp}; {@code %s} is an array of table OIDs, whose stamps are added up. */
    static final String STAMP = """
            ((SELECT coalesce(sum(xmin::text::int8), 0) FROM pg_catalog.pg_attribute
              WHERE attrelid = ANY (%1$s) AND attnum > 0)
             + (SELECT coalesce(sum(xmin::text::int8), 0) FROM pg_catalog.pg_trigger WHERE tgrelid = ANY (%1$s)))""";

    private static final String TABLES = "SELECT c.oid, n.nspname, c.relname, c.relkind, "
            + String.format(Locale.ROOT, STAMP, "ARRAY[c.oid]") + """
             AS stamp,
                   EXISTS (SELECT FROM pg_trigger WHERE NOT tgisinternal AND tgenabled IN ('O', 'A')
                           AND (tgrelid = c.oid OR c.relkind = 'p'
                                AND tgrelid IN (SELECT relid FROM pg_partition_tree(c.oid)))) AS has_triggers,
                   EXISTS (SELECT FROM pg_constraint WHERE conrelid = c.oid AND condeferrable) AS defers
            FROM""" + Lists.NAMED_CLASSES;

    private static final String FOREIGN_KEYS = """
            SELECT k.%s AS owner, n.nspname, c.relname, k.condeferrable,
                   k.confupdtype IN ('c', 'n', 'd') OR k.confdeltype IN ('c', 'n', 'd') AS acts
            FROM pg_constraint k JOIN pg_class c ON c.oid = k.%s JOIN pg_namespace n ON n.oid = c.relnamespace
            WHERE k.contype = 'f' AND k.conparentid = 0 AND k.%1$s = ANY (?::oid[])""";

    private final Sql sql;
    private final Map<TableName, Shape> known = new HashMap<>();

    private record Head(long oid, TableName name, char kind, long stamp, boolean hasTriggers, boolean defers) {}

    Shapes(Sql sql) {
        this.sql = sql;
    }

    /** Runs catalogue queries so that they spell every type with its schema, as a source does. */
    <T> T qualified(Supplier<T> queries) {
        sql.execute("SET LOCAL search_path = pg_catalog");
        T result = queries.get();
        sql.execute("SET LOCAL search_path TO DEFAULT");
        return result;
    }

    Shape get(TableName name) {
        Shape shape =
                known.containsKey(name) ? known.get(name) : read(List.of(name)).get(name);
        if (shape == null) {
            throw Failure.stopped("the destination table " + name + " is gone. Ask for a baseline to make it again.");
        }
        return shape;
    }

    Map<TableName, Shape> read(Collection<TableName> names) {
        Map<TableName, Shape> found = qualified(() -> query(names));
        names.forEach(known::remove);
        known.putAll(found);
        return found;
    }

    private Map<TableName, Shape> query(Collection<TableName> names) {
        List<Head> heads = sql.list(
                TABLES,
                row -> new Head(
                        row.getLong("oid"),
                        Lists.tableName(row),
                        row.getString("relkind").charAt(0),
                        row.getLong("stamp"),
                        row.getBoolean("has_triggers"),
                        row.getBoolean("defers")),
                Lists.schemas(names),
                Lists.names(names));
        List<Long> oids = heads.stream().map(Head::oid).toList();
        Map<Long, List<Attribute>> attributes = Attribute.read(sql, oids);
        Types types = Types.of(sql, attributes.values().stream().flatMap(List::stream));
        Map<Long, List<UniqueKey>> keys = UniqueKey.read(sql, oids);
        Map<Long, List<ExistingTable.ForeignKey>> parents = Lists.byOwner(
                sql,
                String.format(Locale.ROOT, FOREIGN_KEYS, "conrelid", "confrelid"),
                row -> new ExistingTable.ForeignKey(
                        Lists.tableName(row), row.getBoolean("condeferrable"), row.getBoolean("acts")),
                Lists.oids(oids));
        Map<Long, List<TableName>> referrers = Lists.byOwner(
                sql,
                String.format(Locale.ROOT, FOREIGN_KEYS, "confrelid", "conrelid"),
                Lists::tableName,
                Lists.oids(oids));
        Map<TableName, Shape> shapes = new HashMap<>();
        for (Head head : heads) {
            List<Attribute> columns = attributes.getOrDefault(head.oid(), List.of());
            ExistingTable summary = new ExistingTable(
                    head.name(),
                    columns.stream().map(column -> slot(column, types)).toList(),
                    keys.getOrDefault(head.oid(), List.of()).stream()
                            .map(UniqueKey::columns)
                            .toList(),
                    parents.getOrDefault(head.oid(), List.of()),
                    referrers.containsKey(head.oid()),
                    head.hasTriggers());
            List<TableName> children = referrers.getOrDefault(head.oid(), List.of());
            shapes.put(
                    head.name(),
                    new Shape(head.oid(), head.kind(), summary, columns, types, children, head.defers(), head.stamp()));
        }
        return shapes;
    }

    private static ExistingTable.Slot slot(Attribute column, Types types) {
        return new ExistingTable.Slot(
                column.name(),
                column.typeName(),
                types.asDestination(column.type(), column.modifier()),
                column.notNull()
                        && column.defaultOid() == 0
                        && column.identity().isEmpty());
    }
}
