package io.wakeline.testkit;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import org.awaitility.Awaitility;

/** A DuckDB file in a temporary folder of its own. The first connection makes it, and each waits until it is free. */
public final class DuckDbDatabase implements Database {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss.SSSSSS", Locale.ROOT);
    private static final DateTimeFormatter TIMESTAMP =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

    private final TempFolder folder = TempFolder.create("wakeline-duckdb");

    private DuckDbDatabase() {}

    public static DuckDbDatabase create() {
        return new DuckDbDatabase();
    }

    public Path path() {
        return folder.path().resolve("test.duckdb");
    }

    @Override
    public String url() {
        return "duckdb:" + path();
    }

    @Override
    public TcpProxy startProxy() {
        throw new UnsupportedOperationException("DuckDB has no network");
    }

    @Override
    public String url(TcpProxy proxy) {
        throw new UnsupportedOperationException("DuckDB has no network");
    }

    @Override
    public Connection connect() {
        return Awaitility.await(path() + " is free")
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(60))
                .until(this::tryConnect, Optional::isPresent)
                .orElseThrow();
    }

    /** Empty if another process has the file open. */
    public Optional<Connection> tryConnect() {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        try {
            return Optional.of(DriverManager.getConnection("jdbc:" + url(), settings));
        } catch (SQLException e) {
            if (e.getMessage().contains("Could not set lock")) {
                return Optional.empty();
            }
            throw new SqlFailure("opening " + path(), e);
        }
    }

    @Override
    public Dialect dialect() {
        return new DuckDbDialect();
    }

    @Override
    public boolean hasTable(String table) {
        try {
            query("SELECT 1 FROM " + table + " LIMIT 0");
            return true;
        } catch (SqlFailure e) {
            if (e.getCause().getMessage().contains("does not exist")) {
                return false;
            }
            throw e;
        }
    }

    @Override
    public String canonicalValue(ResultSet row, int column) throws SQLException {
        Object value = row.getObject(column);
        if (value instanceof Blob) {
            return "\\x" + HexFormat.of().formatHex(row.getBytes(column));
        }
        if (value instanceof Double || value instanceof Float) {
            return FloatText.of((Number) value);
        }
        if (value instanceof Boolean truth) {
            return truth ? "t" : "f";
        }
        if (value instanceof BigDecimal number) {
            return number.toPlainString();
        }
        if (value instanceof Timestamp) {
            return withoutZeroFraction(TIMESTAMP.format(row.getObject(column, LocalDateTime.class)));
        }
        if (value instanceof OffsetDateTime instant) {
            return withoutZeroFraction(TIMESTAMP.format(instant.withOffsetSameInstant(ZoneOffset.UTC))) + "+00";
        }
        if (value instanceof LocalTime time) {
            return withoutZeroFraction(TIME.format(time));
        }
        return value == null ? null : value.toString();
    }

    @Override
    public void close() {
        folder.close();
    }

    private static String withoutZeroFraction(String time) {
        return time.replaceFirst("\\.?0*$", "");
    }
}
