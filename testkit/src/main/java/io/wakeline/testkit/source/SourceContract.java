package io.wakeline.testkit.source;

import io.wakeline.testkit.Database;
import io.wakeline.testkit.PostgresDatabase;
import io.wakeline.testkit.PostgresServer;
import io.wakeline.testkit.ReplicationTest;

/** What every source must do, with PostgreSQL as the destination. A connector subclasses each suite in this package. */
public abstract class SourceContract extends ReplicationTest<Database, PostgresDatabase> {
    @Override
    protected Database createSource() {
        return ends().source().get();
    }

    @Override
    protected final PostgresDatabase createDestination() {
        return PostgresServer.createIsolatedDatabase();
    }

    /** Inserts rows 1 to {@code count} into {@code table (id, v)} in one statement, with the marker in the middle. */
    protected final void insertAroundMarker(String table, int count) {
        source.execute("INSERT INTO %s SELECT n, CASE WHEN n = %d THEN '%s' ELSE 'plain' END FROM %s"
                .formatted(table, count / 2, MARKER, source.dialect().series(1, count)));
    }
}
