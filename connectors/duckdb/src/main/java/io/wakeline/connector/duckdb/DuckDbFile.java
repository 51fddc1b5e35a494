package io.wakeline.connector.duckdb;

import io.wakeline.connector.jdbc.Sql;
import io.wakeline.connector.jdbc.file.FileDriver;
import io.wakeline.connector.jdbc.file.Names;
import io.wakeline.spi.Failure;
import io.wakeline.spi.Scope;
import io.wakeline.spi.table.TableName;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.duckdb.DuckDBDriver;

/** Opens a DuckDB file, and decides in one place what each of DuckDB's errors means for Wakeline. */
record DuckDbFile(String connection, Path path, Role role) implements FileDriver {
    /** The file is attached under a fixed name, because its own could be mistaken for a schema's. */
    private static final String ALIAS = "wakeline_file";

    private static final Pattern HELD =
            Pattern.compile("Could not set lock|being used by another process|already open in");
    private static final Pattern HOLDER = Pattern.compile("\\(PID (\\d+)\\)");
    private static final Pattern BAD_ROW = Pattern.compile(
            "(Constraint|Conversion|Invalid Input|Out of Range) Error|.*constraint violation",
            Pattern.CASE_INSENSITIVE);

    /** Left alone, DuckDB caches what it reads until most of the machine's memory is taken. */
    private static final String SOURCE_MEMORY = "512MiB";

    enum Role {
        SOURCE,
        DESTINATION
    }

    /** A table's name in a form that no schema's name makes ambiguous. */
    static String qualified(TableName table) {
        return ALIAS + "." + Names.quote(table);
    }

    @Override
    public Sql open(Access access, Scope scope) {
        Connection opened = connect();
        Sql sql = new Sql(opened, this::failure, () -> disconnect(opened));
        try {
            removeLibraryCopy();
            if (access != Access.ABSENT) {
                sql.execute("ATTACH " + Names.literal(path.toString()) + " AS " + ALIAS + " (TYPE duckdb"
                        + (access == Access.READ ? ", READ_ONLY)" : ")"));
                sql.execute("USE " + ALIAS);
            }
            // It shows in the text of nested values.
            sql.execute("SET TimeZone = 'UTC'");
            return sql;
        } catch (Failure failure) {
            sql.close();
            throw failure.retryable()
                    ? failure
                    : new Failure(
                            Failure.Kind.REFUSED,
                            failure.getMessage()
                                    + (role == Role.SOURCE
                                            ? " Name a DuckDB file that Wakeline may read."
                                            : " Name a DuckDB file that Wakeline may write, or one that is yet to be made."),
                            failure);
        }
    }

    @Override
    public void begin(Sql sql) {
        sql.autoCommit(false);
    }

    @Override
    public void commit(Sql sql) {
        sql.commit();
        sql.autoCommit(true);
    }

    @Override
    public void rollback(Sql sql) {
        sql.rollback();
        sql.autoCommit(true);
    }

    @Override
    public boolean keepsOthersOut() {
        return true;
    }

    private Connection connect() {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("temp_directory", path + ".tmp");
        if (role == Role.SOURCE) {
            settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
            settings.setProperty("memory_limit", SOURCE_MEMORY);
        }
        try {
            return new DuckDBDriver().connect("jdbc:duckdb:", settings);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private void removeLibraryCopy() {
        try {
            NativeLibrary.removeCopy();
        } catch (IOException e) {
            throw new Failure(
                    Failure.Kind.TRANSIENT,
                    connection + ": DuckDB's library stays in the temporary folder (" + e + ").",
                    e);
        }
    }

    private void disconnect(Connection opened) {
        try {
            opened.close();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** The driver gives no error codes, so the kind is told from the words. */
    private Failure failure(SQLException e) {
        String text = String.valueOf(e.getMessage()).strip().lines().findFirst().orElse("");
        text = text.endsWith(".") ? text : text + ".";
        if (BAD_ROW.matcher(text).lookingAt()) {
            return new Failure(Failure.Kind.DATA, connection + ": " + text, e);
        }
        if (HELD.matcher(text).find()) {
            Matcher holder = HOLDER.matcher(text);
            return new Failure(
                    Failure.Kind.TRANSIENT,
                    connection + ": " + path + " is open in another process"
                            + (holder.find() ? " (PID " + holder.group(1) + ")" : "")
                            + ", and DuckDB lets no two share it if one writes. Close the file there.",
                    e);
        }
        boolean mayPass = text.contains("No space left") || text.startsWith("Out of Memory");
        return new Failure(mayPass ? Failure.Kind.TRANSIENT : Failure.Kind.STOPPED, connection + ": " + text, e);
    }
}
