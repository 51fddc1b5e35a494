package io.wakeline.testkit;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HexFormat;
import org.sqlite.SQLiteConfig;

/** A SQLite file in a temporary folder of its own. Its connections enforce foreign keys and wait for locks. */
public final class SqliteDatabase implements Database {
    private static final int BUSY_MILLIS = 30_000;

    private final TempFolder folder = TempFolder.create("wakeline-sqlite");

    private SqliteDatabase(String journalMode) {
        execute("PRAGMA journal_mode = " + journalMode, "VACUUM");
    }

    /** An empty database with a rollback journal, which is SQLite's default. */
    public static SqliteDatabase create() {
        return new SqliteDatabase("DELETE");
    }

    public static SqliteDatabase createInWalMode() {
        return new SqliteDatabase("WAL");
    }

    public Path path() {
        return folder.path().resolve("test.db");
    }

    @Override
    public String url() {
        return "sqlite:" + path();
    }

    @Override
    public TcpProxy startProxy() {
        throw new UnsupportedOperationException("SQLite has no network");
    }

    @Override
    public String url(TcpProxy proxy) {
        throw new UnsupportedOperationException("SQLite has no network");
    }

    @Override
    public Connection connect() {
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(BUSY_MILLIS);
        config.enforceForeignKeys(true);
        config.setSynchronous(SQLiteConfig.SynchronousMode.OFF);
        try {
            return config.createConnection("jdbc:sqlite:" + path());
        } catch (SQLException e) {
            throw new SqlFailure("opening " + path(), e);
        }
    }

    @Override
    public Dialect dialect() {
        return new SqliteDialect();
    }

    @Override
    public boolean hasTable(String table) {
        String name =
                table.startsWith("\"") ? table.substring(1, table.length() - 1).replace("\"\"", "\"") : table;
        return count("pragma_table_list('" + name.replace("'", "''") + "')") > 0;
    }

    @Override
    public String canonicalValue(ResultSet row, int column) throws SQLException {
        Object value = row.getObject(column);
        if (value instanceof byte[] bytes) {
            return "\\x" + HexFormat.of().formatHex(bytes);
        }
        if (value instanceof Double number && Double.isFinite(number)) {
            return FloatText.of(number);
        }
        if (value instanceof Integer number
                && (number == 0 || number == 1)
                && row.getMetaData().getColumnTypeName(column).startsWith("BOOL")) {
            return number == 1 ? "t" : "f";
        }
        return value == null ? null : value.toString();
    }

    @Override
    public void close() {
        folder.close();
    }
}
