package io.wakeline.testkit.destination;

import io.wakeline.testkit.Database;
import io.wakeline.testkit.PostgresDatabase;
import io.wakeline.testkit.PostgresServer;
import io.wakeline.testkit.ReplicationTest;

/** What every destination must do, with PostgreSQL as the source. A connector subclasses each suite in this package. */
public abstract class DestinationContract extends ReplicationTest<PostgresDatabase, Database> {
    @Override
    protected final PostgresDatabase createSource() {
        return PostgresServer.createIsolatedDatabase();
    }

    @Override
    protected Database createDestination() {
        return ends().destination().get();
    }

    protected final void onBothSides(String... statements) {
        source.execute(statements);
        destination.execute(statements);
    }
}
