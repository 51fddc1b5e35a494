package io.wakeline.connector.sqlite.destination;

import io.wakeline.connector.jdbc.file.FileDestination;
import io.wakeline.connector.jdbc.file.FileDriver;
import io.wakeline.connector.jdbc.file.Names;
import io.wakeline.connector.sqlite.file.DatabaseFile;
import io.wakeline.spi.Endpoint;
import io.wakeline.spi.Failure;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A SQLite file as a destination. */
public final class SqliteDestination extends FileDestination {
    public SqliteDestination(Endpoint endpoint, @Nullable String stateSchema) {
        super(endpoint, Names.MAIN, new SqliteCatalog(), PreparedRows::new);
        if (stateSchema != null) {
            throw Failure.refused(endpoint.name() + ": SQLite has no schemas. Remove `state_schema`.");
        }
    }

    @Override
    protected FileDriver driver(String connection, Path file) {
        return new SqliteDriver(new DatabaseFile(connection, file));
    }
}
