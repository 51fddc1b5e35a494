package io.wakeline.connector.postgresql.destination;

import io.wakeline.connector.postgresql.catalog.Attribute;
import io.wakeline.connector.postgresql.catalog.Types;
import io.wakeline.connector.postgresql.wire.Quote;
import io.wakeline.spi.destination.ExistingTable;
import io.wakeline.spi.table.TableName;
import java.util.List;
import java.util.Optional;

/**
 * A destination table, in the detail that writing to it needs.
 *
 * @param kind {@code pg_class.relkind}
 * @param referrers the other tables whose foreign keys point at it
 * @param defers whether any of its constraints can be put off until the commit
 * @param stamp changes when a column is altered or a trigger or foreign key comes or goes
 */
record Shape(
        long oid,
        char kind,
        ExistingTable summary,
        List<Attribute> columns,
        Types types,
        List<TableName> referrers,
        boolean defers,
        long stamp) {

    TableName name() {
        return summary.name();
    }

    /** The table with its partitions, but without tables that merely inherit from it. */
    String only() {
        return (kind == 'p' ? "" : "ONLY ") + Quote.table(name());
    }

    Optional<Attribute> column(String name) {
        return columns.stream().filter(column -> column.name().equals(name)).findFirst();
    }
}
