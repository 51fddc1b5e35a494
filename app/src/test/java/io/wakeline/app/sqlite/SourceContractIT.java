package io.wakeline.app.sqlite;

import io.wakeline.testkit.Database;
import io.wakeline.testkit.SqliteDatabase;
import io.wakeline.testkit.source.BaselineContract;
import io.wakeline.testkit.source.CaptureContract;
import org.junit.jupiter.api.Nested;

/** SQLite keeps the contract of a source. Its two journal modes take snapshots in different ways. */
class SourceContractIT {
    @Nested
    class Capture extends CaptureContract {
        @Override
        protected Database createSource() {
            return SqliteDatabase.create();
        }
    }

    @Nested
    class BaselineWithRollbackJournal extends BaselineContract {
        @Override
        protected Database createSource() {
            return SqliteDatabase.create();
        }
    }

    @Nested
    class BaselineInWalMode extends BaselineContract {
        @Override
        protected Database createSource() {
            return SqliteDatabase.createInWalMode();
        }
    }
}
