package io.wakeline.connector.postgresql.wire;

import io.wakeline.connector.jdbc.Sockets;
import io.wakeline.connector.jdbc.Sql;
import org.postgresql.PGConnection;

/**
 * One open connection.
 *
 * @param version the server's major version
 */
public record Link(Sql sql, PGConnection driver, Sockets.Line line, int version) implements AutoCloseable {
    /** See {@code Session.instance}. A clone of a server shares its system identifier, but not its start time. */
    public String instance() {
        return sql.one(
                "SELECT concat_ws('/', pg_postmaster_start_time(), current_setting('port'), current_database())",
                row -> row.getString(1));
    }

    public String user() {
        return sql.one("SELECT current_user", row -> row.getString(1));
    }

    @Override
    public void close() {
        sql.close();
    }
}
