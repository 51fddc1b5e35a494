package io.wakeline.app.postgresql;

import io.wakeline.testkit.Database;
import io.wakeline.testkit.PostgresServer;
import io.wakeline.testkit.destination.ApplyErrorContract;
import io.wakeline.testkit.destination.ExactlyOnceContract;
import io.wakeline.testkit.destination.ExistingTableContract;
import io.wakeline.testkit.destination.ForeignKeyContract;
import org.junit.jupiter.api.Nested;

/** PostgreSQL keeps the contract of a destination. */
class DestinationContractIT {
    @Nested
    class ExactlyOnce extends ExactlyOnceContract {
        @Override
        protected Database createDestination() {
            return PostgresServer.createIsolatedDatabase();
        }
    }

    @Nested
    class ApplyErrors extends ApplyErrorContract {
        @Override
        protected Database createDestination() {
            return PostgresServer.createIsolatedDatabase();
        }
    }

    @Nested
    class ExistingTables extends ExistingTableContract {
        @Override
        protected Database createDestination() {
            return PostgresServer.createIsolatedDatabase();
        }
    }

    @Nested
    class ForeignKeys extends ForeignKeyContract {
        @Override
        protected Database createDestination() {
            return PostgresServer.createIsolatedDatabase();
        }
    }
}
