package io.wakeline.bench;

import io.wakeline.testkit.PostgresServer;
import java.util.HashMap;
import java.util.Map;

/** The two private servers that every contestant uses. They are durable, and tuned only as any real server is. */
record Servers(PostgresServer source, PostgresServer destination) implements AutoCloseable {
    static final Map<String, String> SETTINGS = Map.of(
            "fsync", "on",
            "shared_buffers", "512MB",
            "maintenance_work_mem", "256MB",
            "min_wal_size", "2GB",
            "max_wal_size", "8GB",
            "checkpoint_timeout", "30min");

    static Servers start() {
        // Vacuuming a backlog would slow whichever contestant happened to be running, and add to the other's log.
        PostgresServer source = PostgresServer.create(with(Map.of("autovacuum", "off")));
        // PostgreSQL starts an apply worker at most once per retry interval, 5 s by default. That is not work.
        PostgresServer destination =
                PostgresServer.create(with(Map.of("wal_level", "replica", "wal_retrieve_retry_interval", "10ms")));
        return new Servers(source, destination);
    }

    /** Leaves no dirty pages for the next contestant to write. */
    void checkpoint() {
        source.maintenanceDatabase().execute("CHECKPOINT");
        destination.maintenanceDatabase().execute("CHECKPOINT");
    }

    String version() {
        return source.maintenanceDatabase().queryValue("SELECT split_part(current_setting('server_version'), ' ', 1)");
    }

    @Override
    public void close() {
        source.close();
        destination.close();
    }

    private static Map<String, String> with(Map<String, String> own) {
        Map<String, String> settings = new HashMap<>(SETTINGS);
        settings.putAll(own);
        return settings;
    }
}
