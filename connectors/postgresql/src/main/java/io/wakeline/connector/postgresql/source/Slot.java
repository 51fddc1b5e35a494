package io.wakeline.connector.postgresql.source;

import io.wakeline.connector.jdbc.Sql;
import io.wakeline.spi.source.Position;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A logical replication slot.
 *
 * @param confirmed where it delivers from; null while it is being made
 * @param lost whether the server has removed log that it needs
 */
record Slot(@Nullable Position confirmed, boolean lost) {
    static Optional<Slot> read(Sql sql, String name) {
        return sql.first(
                """
                SELECT confirmed_flush_lsn, coalesce(wal_status = 'lost', false) FROM pg_replication_slots
                WHERE slot_name = ?::name AND database = current_database()""",
                row -> {
                    String confirmed = row.getString(1);
                    return new Slot(confirmed == null ? null : Lsn.parse(confirmed), row.getBoolean(2));
                },
                name);
    }
}
