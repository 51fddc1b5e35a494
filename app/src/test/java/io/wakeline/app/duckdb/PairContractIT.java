package io.wakeline.app.duckdb;

import io.wakeline.testkit.Database;
import io.wakeline.testkit.DuckDbDatabase;
import io.wakeline.testkit.PostgresServer;
import io.wakeline.testkit.pair.CrashContract;
import io.wakeline.testkit.pair.RowChangeContract;
import io.wakeline.testkit.pair.ValueContract;
import org.junit.jupiter.api.Nested;

/** PostgreSQL to DuckDB. */
class PairContractIT {
    @Nested
    class RowChanges extends RowChangeContract {
        @Override
        protected Database createSource() {
            return PostgresServer.createIsolatedDatabase();
        }

        @Override
        protected Database createDestination() {
            return DuckDbDatabase.create();
        }
    }

    @Nested
    class Values extends ValueContract {
        @Override
        protected Database createSource() {
            return PostgresServer.createIsolatedDatabase();
        }

        @Override
        protected Database createDestination() {
            return DuckDbDatabase.create();
        }
    }

    @Nested
    class Crashes extends CrashContract {
        @Override
        protected Database createSource() {
            return PostgresServer.createIsolatedDatabase();
        }

        @Override
        protected Database createDestination() {
            return DuckDbDatabase.create();
        }
    }
}
