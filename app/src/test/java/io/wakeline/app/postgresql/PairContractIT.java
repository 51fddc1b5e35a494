package io.wakeline.app.postgresql;

import io.wakeline.testkit.Database;
import io.wakeline.testkit.PostgresServer;
import io.wakeline.testkit.pair.CrashContract;
import io.wakeline.testkit.pair.RowChangeContract;
import io.wakeline.testkit.pair.ValueContract;
import org.junit.jupiter.api.Nested;

/** With PostgreSQL at both ends, one run of these suites covers it in both roles. */
class PairContractIT {
    @Nested
    class RowChanges extends RowChangeContract {
        @Override
        protected Database createSource() {
            return PostgresServer.createIsolatedDatabase();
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
            return PostgresServer.createIsolatedDatabase();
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
            return PostgresServer.createIsolatedDatabase();
        }

        @Override
        protected Database createDestination() {
            return PostgresServer.createIsolatedDatabase();
        }
    }
}
