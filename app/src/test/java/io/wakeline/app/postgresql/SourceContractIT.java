package io.wakeline.app.postgresql;

import io.wakeline.testkit.Database;
import io.wakeline.testkit.PostgresServer;
import io.wakeline.testkit.source.BaselineContract;
import io.wakeline.testkit.source.CaptureContract;
import org.junit.jupiter.api.Nested;

/** PostgreSQL keeps the contract of a source. */
class SourceContractIT {
    @Nested
    class Capture extends CaptureContract {
        @Override
        protected Database createSource() {
            return PostgresServer.createIsolatedDatabase();
        }
    }

    @Nested
    class Baseline extends BaselineContract {
        @Override
        protected Database createSource() {
            return PostgresServer.createIsolatedDatabase();
        }
    }
}
