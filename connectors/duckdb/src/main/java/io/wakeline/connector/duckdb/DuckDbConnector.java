package io.wakeline.connector.duckdb;

import io.wakeline.connector.jdbc.file.Names;
import io.wakeline.spi.Endpoint;
import io.wakeline.spi.Failure;
import io.wakeline.spi.connector.Connector;
import io.wakeline.spi.destination.Destination;
import io.wakeline.spi.source.Source;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** DuckDB, as a destination only. */
public final class DuckDbConnector implements Connector {
    @Override
    public List<String> schemes() {
        return List.of("duckdb");
    }

    @Override
    public boolean namesFile() {
        return true;
    }

    @Override
    public Source source(Endpoint endpoint, String captureName) {
        throw Failure.refused(endpoint.name() + ": DuckDB cannot be a source, because it has no log of changes to read."
                + " Use it as a destination.");
    }

    @Override
    public Destination destination(Endpoint endpoint, @Nullable String stateSchema) {
        return new DuckDbDestination(endpoint, Objects.requireNonNullElse(stateSchema, Names.MAIN));
    }
}
