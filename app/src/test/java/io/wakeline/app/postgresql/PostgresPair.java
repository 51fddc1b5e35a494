package io.wakeline.app.postgresql;

import io.wakeline.testkit.PostgresDatabase;
import io.wakeline.testkit.PostgresServer;
import io.wakeline.testkit.ReplicationTest;

/** A test from PostgreSQL to PostgreSQL, with both servers to itself. */
abstract class PostgresPair extends ReplicationTest<PostgresDatabase, PostgresDatabase> {
    @Override
    protected final PostgresDatabase createSource() {
        return PostgresServer.createIsolatedDatabase();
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

    /** Waits until the source has been told that everything it has logged so far is safely staged. */
    final void awaitLogReleased() {
        String position = source.currentPosition();
        await("the slot has passed " + position).until(() -> source.slotsHavePassed(position));
    }

    /** A query for each column's name and type, in the table's order. */
    static String columnsOf(String table) {
        return "SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = '" + table
                + "'::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum";
    }
}
