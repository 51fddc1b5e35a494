package io.wakeline.testkit;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.HexFormat;
import java.util.Properties;

/** A database on a {@link MySqlServer}, used with all privileges and in UTC. */
public final class MySqlDatabase implements Database {
    private static final int NO_SUCH_TABLE = 1146;

    private final MySqlServer server;
    private final String name;
    private final Runnable removal;

    MySqlDatabase(MySqlServer server, String name, Runnable removal) {
        this.server = server;
        this.name = name;
        this.removal = removal;
    }

    public MySqlServer server() {
        return server;
    }

    public String name() {
        return name;
    }

    @Override
    public String url() {
        return url(MySqlServer.USER, MySqlServer.PASSWORD);
    }

    /** The URL for another user. Both arguments go in as they are, so the password may be a {@code ${VARIABLE}}. */
    public String url(String user, String password) {
        return url(user, password, server.port());
    }

    /** Without TLS, so that the proxy can read what passes. */
    @Override
    public String url(TcpProxy proxy) {
        return url(MySqlServer.USER, MySqlServer.PASSWORD, proxy.port())
                + "?sslMode=disable&allowPublicKeyRetrieval=true";
    }

    @Override
    public TcpProxy startProxy() {
        return new TcpProxy(server.port(), MySqlCommitDetector::new);
    }

    @Override
    public Connection connect() {
        Properties properties = new Properties();
        properties.setProperty("user", MySqlServer.USER);
        properties.setProperty("password", MySqlServer.PASSWORD);
        properties.setProperty("sslMode", "disable");
        properties.setProperty("allowPublicKeyRetrieval", "true");
        properties.setProperty("tinyInt1isBit", "false");
        properties.setProperty("yearIsDateType", "false");
        properties.setProperty("useServerPrepStmts", "false");
        properties.setProperty(
                "initSql",
                "SET time_zone = '+00:00'"
                        + (server.flavour() == MySqlFlavour.MYSQL ? ", cte_max_recursion_depth = 100000000" : ""));
        try {
            return DriverManager.getConnection("jdbc:mariadb://" + address(server.port()), properties);
        } catch (SQLException e) {
            throw new SqlFailure("connecting to " + name, e);
        }
    }

    @Override
    public Dialect dialect() {
        return new MySqlDialect(server.flavour());
    }

    @Override
    public boolean hasTable(String table) {
        try {
            execute("SELECT 1 FROM " + table + " LIMIT 0");
            return true;
        } catch (SqlFailure failure) {
            if (failure.getCause() instanceof SQLException cause && cause.getErrorCode() == NO_SUCH_TABLE) {
                return false;
            }
            throw failure;
        }
    }

    @Override
    public String canonicalValue(ResultSet row, int column) throws SQLException {
        String text = row.getString(column);
        if (text == null) {
            return null;
        }
        ResultSetMetaData layout = row.getMetaData();
        return switch (layout.getColumnType(column)) {
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
                "\\x" + HexFormat.of().formatHex(row.getBytes(column));
            case Types.DOUBLE -> FloatText.of(row.getDouble(column));
            case Types.REAL -> FloatText.of(row.getFloat(column));
            case Types.TIME -> withoutIdleZeros(text);
            case Types.TIMESTAMP ->
                withoutIdleZeros(text) + (layout.getColumnTypeName(column).equals("TIMESTAMP") ? "+00" : "");
            default -> text;
        };
    }

    @Override
    public void close() {
        removal.run();
    }

    private static String withoutIdleZeros(String time) {
        return time.contains(".") ? time.replaceFirst("\\.?0*$", "") : time;
    }

    private String url(String user, String password, int port) {
        return server.flavour().scheme() + "://" + user + ":" + password + "@" + address(port);
    }

    private String address(int port) {
        return MySqlServer.HOST + ":" + port + "/" + name;
    }
}
