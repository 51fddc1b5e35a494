package io.wakeline.connector.duckdb;

import io.wakeline.connector.jdbc.file.FileDestination;
import io.wakeline.connector.jdbc.file.FileDriver;
import io.wakeline.spi.Endpoint;
import java.nio.file.Path;

/** A DuckDB file as a destination. */
final class DuckDbDestination extends FileDestination {
    DuckDbDestination(Endpoint endpoint, String stateSchema) {
        super(endpoint, stateSchema, new DuckDbCatalog(), SetStatements::new);
    }

    @Override
    protected FileDriver driver(String connection, Path file) {
        return new DuckDbFile(connection, file, DuckDbFile.Role.DESTINATION);
    }
}
