package io.wakeline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class PostgresServerTest {
    @Test
    void aCrashKeepsCommittedRowsAndARestoreGoesBackToTheCopy() {
        try (PostgresServer server = PostgresServer.create()) {
            PostgresDatabase database = server.createDatabase();
            database.execute("CREATE TABLE t (v text, id int)", "INSERT INTO t VALUES (NULL, 1)");
            Path copy = server.coldCopy();
            database.execute("INSERT INTO t VALUES ('NULL', 2)");

            server.crash();
            server.start();
            assertThat(database.rows("t")).containsExactly("id='1', v=NULL", "id='2', v='NULL'");

            server.restore(copy);
            assertThat(database.rows("t")).containsExactly("id='1', v=NULL");
        }
    }

    @Test
    void closingADatabaseDropsItsSlots() {
        PostgresDatabase database = PostgresServer.shared().createDatabase();
        database.execute("SELECT pg_create_logical_replication_slot('left_behind', 'pgoutput')");
        assertThat(database.slots()).containsExactly("left_behind");

        database.close();

        assertThat(database.server().maintenanceDatabase().query("SELECT slot_name FROM pg_replication_slots"))
                .doesNotContain("left_behind");
    }
}
