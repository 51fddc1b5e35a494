package io.wakeline.testkit.pair;

import io.wakeline.testkit.Database;
import io.wakeline.testkit.ReplicationTest;

/**
 * Guarantees that either end can break. A connector subclasses each suite in this package twice: as the source of a
 * PostgreSQL destination, and as the destination of a PostgreSQL source.
 */
public abstract class PairContract extends ReplicationTest<Database, Database> {
    @Override
    protected Database createSource() {
        return ends().source().get();
    }

    @Override
    protected Database createDestination() {
        return ends().destination().get();
    }
}
