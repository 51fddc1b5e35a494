package io.wakeline.app.sqlite;

import io.wakeline.testkit.Database;
import io.wakeline.testkit.SqliteDatabase;
import io.wakeline.testkit.destination.ApplyErrorContract;
import io.wakeline.testkit.destination.ExactlyOnceContract;
import io.wakeline.testkit.destination.ExistingTableContract;
import io.wakeline.testkit.destination.ForeignKeyContract;
import org.junit.jupiter.api.Nested;

/** SQLite keeps the contract of a destination. */
class DestinationContractIT {
    @Nested
    class ExactlyOnce extends ExactlyOnceContract {
        @Override
        protected Database createDestination() {
            return SqliteDatabase.create();
        }
    }

    @Nested
    class ApplyErrors extends ApplyErrorContract {
        @Override
        protected Database createDestination() {
            return SqliteDatabase.create();
        }
    }

    @Nested
    class ExistingTables extends ExistingTableContract {
        @Override
        protected Database createDestination() {
            return SqliteDatabase.create();
        }
    }

    @Nested
    class ForeignKeys extends ForeignKeyContract {
        @Override
        protected Database createDestination() {
            return SqliteDatabase.create();
        }
    }
}
