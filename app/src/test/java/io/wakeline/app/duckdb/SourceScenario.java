package io.wakeline.app.duckdb;

import io.wakeline.testkit.DuckDbDatabase;
import io.wakeline.testkit.PostgresDatabase;
import io.wakeline.testkit.PostgresServer;
import io.wakeline.testkit.ReplicationTest;

/** A test from a DuckDB file to PostgreSQL. */
abstract class SourceScenario extends ReplicationTest<DuckDbDatabase, PostgresDatabase> {
    @Override
    protected final DuckDbDatabase createSource() {
        return DuckDbDatabase.create();
    }

    @Override
    protected final PostgresDatabase createDestination() {
        return PostgresServer.createIsolatedDatabase();
    }
}
