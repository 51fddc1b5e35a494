package io.wakeline.connector.mysql.destination;

import io.wakeline.connector.mysql.wire.Link;
import io.wakeline.connector.mysql.wire.Server;
import io.wakeline.spi.Scope;
import io.wakeline.spi.destination.Destination;
import io.wakeline.spi.destination.DestinationSession;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** MySQL or MariaDB as a destination. */
public final class MySqlDestination implements Destination {
    /** Whatever the server's own settings are, every value is stored as it is given, or else gives a warning. */
    private static final String SETTINGS = """
            sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,ALLOW_INVALID_DATES,NO_ENGINE_SUBSTITUTION',
            sql_notes = 1, foreign_key_checks = 1, unique_checks = 1, completion_type = 0""";

    /** An update counts the rows that it finds, changed or not. */
    private static final Map<String, String> DRIVER = Map.of("allowLocalInfile", "true", "useAffectedRows", "false");

    private final Server server;
    private final @Nullable String stateSchema;

    public MySqlDestination(Server server, @Nullable String stateSchema) {
        this.server = server;
        this.stateSchema = stateSchema;
    }

    @Override
    public DestinationSession open(Scope scope) {
        Link link = server.connect(scope, SETTINGS, DRIVER);
        try {
            MySqlSession session = new MySqlSession(link, server.name(), stateSchema);
            // Each read of the progress must be current, and parallel loads must not lock the gaps between rows.
            link.sql().execute("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED");
            link.sql().autoCommit(false);
            return session;
        } catch (RuntimeException e) {
            link.close();
            throw e;
        }
    }

    @Override
    public boolean ignoresCase() {
        return true;
    }

    @Override
    public String fold(String name) {
        return name;
    }
}
