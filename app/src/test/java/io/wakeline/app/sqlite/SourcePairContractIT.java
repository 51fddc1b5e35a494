package io.wakeline.app.sqlite;

import io.wakeline.testkit.Database;
import io.wakeline.testkit.PostgresServer;
import io.wakeline.testkit.SqliteDatabase;
import io.wakeline.testkit.pair.CrashContract;
import io.wakeline.testkit.pair.RowChangeContract;
import io.wakeline.testkit.pair.ValueContract;
import org.junit.jupiter.api.Nested;

/** SQLite to PostgreSQL. */
class SourcePairContractIT {
    @Nested
    class RowChanges extends RowChangeContract {
        @Override
        protected Database createSource() {
            return SqliteDatabase.create();
        }

        @Override
        protected Database createDestination() {
            return PostgresServer.createIsolatedDatabase();
        }
    }

    @Nested
    class Values extends ValueContract {
        @Override
        protected Database createSource() {
            return SqliteDatabase.create();
        }

        @Override
        protected Database createDestination() {
            return PostgresServer.createIsolatedDatabase();
        }
    }

    @Nested
    class Crashes extends CrashContract {
        @Override
        protected Database createSource() {
            return SqliteDatabase.createInWalMode();
        }

        @Override
        protected Database createDestination() {
            return PostgresServer.createIsolatedDatabase();
        }
    }
}
