package io.wakeline.connector.postgresql;

import io.wakeline.connector.postgresql.destination.PostgresDestination;
import io.wakeline.connector.postgresql.source.PostgresSource;
import io.wakeline.connector.postgresql.wire.Server;
import io.wakeline.spi.Endpoint;
import io.wakeline.spi.connector.Connector;
import io.wakeline.spi.destination.Destination;
import io.wakeline.spi.source.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** PostgreSQL 14 and later. */
public final class PostgresConnector implements Connector {
    @Override
    public List<String> schemes() {
        return List.of("postgresql", "postgres");
    }

    @Override
    public Source source(Endpoint endpoint, String captureName) {
        return new PostgresSource(new Server(endpoint), captureName);
    }

    @Override
    public Destination destination(Endpoint endpoint, @Nullable String stateSchema) {
        return new PostgresDestination(new Server(endpoint), stateSchema);
    }
}
