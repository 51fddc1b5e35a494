package io.wakeline.app.sqlite;

import io.wakeline.testkit.PostgresDatabase;
import io.wakeline.testkit.PostgresServer;
import io.wakeline.testkit.ReplicationTest;
import io.wakeline.testkit.SqliteDatabase;

/** A test from a SQLite file with a rollback journal to PostgreSQL. */
abstract class SourceScenario extends ReplicationTest<SqliteDatabase, PostgresDatabase> {
    @Override
    protected final SqliteDatabase createSource() {
        return SqliteDatabase.create();
    }

    @Override
    protected final PostgresDatabase createDestination() {
        return PostgresServer.createIsolatedDatabase();
    }

    /** Subscribes to the tables, copies them and compares them. */
    final void baseline(String... tables) {
        subscribe(tables);
        replicate();
        assertCopied(tables);
    }

    /** Runs once, and returns all that it said. */
    final String replicateAndReport() {
        return wakeline.succeed("run", "--once").output();
    }

    final String changeTable() {
        return source.queryValue("SELECT name FROM sqlite_master WHERE name GLOB 'wakeline_*_changes'");
    }
}
