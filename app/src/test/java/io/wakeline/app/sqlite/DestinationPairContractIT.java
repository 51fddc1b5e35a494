package io.wakeline.app.sqlite;

import io.wakeline.testkit.Database;
import io.wakeline.testkit.PostgresServer;
import io.wakeline.testkit.SqliteDatabase;
import io.wakeline.testkit.pair.CrashContract;
import io.wakeline.testkit.pair.RowChangeContract;
import io.wakeline.testkit.pair.ValueContract;
import org.junit.jupiter.api.Nested;

/** PostgreSQL to SQLite. */
class DestinationPairContractIT {
    @Nested
    class RowChanges extends RowChangeContract {
        @Override
        protected Database createSource() {
            return PostgresServer.createIsolatedDatabase();
        }

        @Override
        protected Database createDestination() {
            return SqliteDatabase.createInWalMode();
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
            return SqliteDatabase.createInWalMode();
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
            return SqliteDatabase.createInWalMode();
        }
    }
}
