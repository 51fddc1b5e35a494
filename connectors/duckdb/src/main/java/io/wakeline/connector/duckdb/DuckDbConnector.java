package io.wakeline.connector.duckdb;

import io.wakeline.connector.jdbc.file.Names;
import io.wakeline.spi.Endpoint;
import io.wakeline.spi.connector.Connector;
import io.wakeline.spi.destination.Destination;
import io.wakeline.spi.source.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** DuckDB, as a destination, and as a source of baselines. */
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
        endpoint.requireNoOptions();
        return new DuckDbSource(new SourceFile(endpoint.name(), Path.of(endpoint.address())));
    }

    @Override
    public Destination destination(Endpoint endpoint, @Nullable String stateSchema) {
        return new DuckDbDestination(endpoint, Objects.requireNonNullElse(stateSchema, Names.MAIN));
    }
}
