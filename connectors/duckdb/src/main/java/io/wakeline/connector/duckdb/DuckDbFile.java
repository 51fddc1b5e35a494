package io.wakeline.connector.duckdb;

import io.wakeline.connector.jdbc.Sql;
import io.wakeline.connector.jdbc.file.FileDriver;
import io.wakeline.connector.jdbc.file.Names;
import io.wakeline.spi.Failure;
import io.wakeline.spi.Scope;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.duckdb.DuckDBDriver;

/** Opens a DuckDB file, and decides in one place what each of DuckDB's errors means for Wakeline. */
record DuckDbFile(String connection, Path path) implements FileDriver {
    /** The file is attached under a fixed name, because its own could be mistaken for a schema's. */
    private static final String ALIAS = "wakeline_file";

    private static final Pattern HELD =
            Pattern.compile("Could not set lock|being used by another process|already open in");
    private static final Pattern HOLDER = Pattern.compile("\\(PID (\\d+)\\)");
    private static final Pattern BAD_ROW = Pattern.compile(
            "(Constraint|Conversion|Invalid Input|Out of Range) Error|.*constraint violation",
            Pattern.CASE_INSENSITIVE);

    @Override
    public Sql open(Access access, Scope scope) {
        Connection opened = connect();
        Sql sql = new Sql(opened, this::failure, () -> disconnect(opened));
        try {
            if (access != Access.ABSENT) {
                sql.execute("ATTACH " + Names.literal(path.toString()) + " AS " + ALIAS + " (TYPE duckdb"
                        + (access == Access.READ ? ", READ_ONLY)" : ")"));
                sql.execute("USE " + ALIAS);
            }
            return sql;
        } catch (Failure failure) {
            sql.close();
            throw failure.retryable()
                    ? failure
                    : new Failure(
                            Failure.Kind.REFUSED,
                            failure.getMessage()
                                    + " Name a DuckDB file that Wakeline may write, or one that is yet to be made.",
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
        try {
            return new DuckDBDriver().connect("jdbc:duckdb:", settings);
        } catch (SQLException e) {
            throw failure(e);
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
                            + ", and DuckDB lets nobody write beside it. Close the file there.",
                    e);
        }
        boolean mayPass = text.contains("No space left") || text.startsWith("Out of Memory");
        return new Failure(mayPass ? Failure.Kind.TRANSIENT : Failure.Kind.STOPPED, connection + ": " + text, e);
    }
}
