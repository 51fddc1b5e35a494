package io.wakeline.connector.sqlite.destination;

import io.wakeline.connector.jdbc.Sql;
import io.wakeline.connector.jdbc.file.FileDriver;
import io.wakeline.connector.sqlite.file.DatabaseFile;
import io.wakeline.spi.Failure;
import io.wakeline.spi.Scope;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import org.sqlite.SQLiteConfig;

/** Opens a SQLite file for durable writes. One that Wakeline makes is in WAL mode, where readers hold nobody up. */
record SqliteDriver(DatabaseFile file) implements FileDriver {
    @Override
    public Sql open(Access access, Scope scope) {
        if (access == Access.ABSENT) {
            return standIn();
        }
        boolean making = access == Access.WRITE && !Files.exists(file.path());
        Sql sql = making ? file.openOrCreate(scope) : file.open(scope);
        try {
            if (making) {
                sql.execute("PRAGMA journal_mode = WAL");
            }
            // With a rollback journal, FULL can still lose the last commit in a power cut.
            sql.execute("PRAGMA synchronous = EXTRA");
            sql.execute("PRAGMA foreign_keys = ON");
            sql.execute("PRAGMA cache_size = -65536");
            return sql;
        } catch (Failure failure) {
            sql.close();
            throw failure;
        }
    }

    /** Rows that refer to each other go in one by one, so foreign keys are checked at the commit. */
    @Override
    public void begin(Sql sql) {
        sql.execute("BEGIN IMMEDIATE");
        sql.execute("PRAGMA defer_foreign_keys = ON");
    }

    @Override
    public void commit(Sql sql) {
        sql.execute("COMMIT");
    }

    @Override
    public void rollback(Sql sql) {
        sql.execute("ROLLBACK");
    }

    @Override
    public boolean keepsOthersOut() {
        return false;
    }

    private static Sql standIn() {
        try {
            Connection empty = new SQLiteConfig().createConnection("jdbc:sqlite::memory:");
            return new Sql(empty, Failure::of, () -> close(empty));
        } catch (SQLException e) {
            throw Failure.of(e);
        }
    }

    private static void close(Connection connection) {
        try {
            connection.close();
        } catch (SQLException e) {
            throw Failure.of(e);
        }
    }
}
