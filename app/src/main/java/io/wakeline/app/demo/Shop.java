package io.wakeline.app.demo;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.StringJoiner;

/** A made-up shop in a SQLite file, and the application that keeps writing to it. */
public final class Shop implements AutoCloseable {
    private static final int CUSTOMERS = 2_000;
    private static final int ORDERS = 50_000;
    private static final List<String> SCHEMA = List.of(
            "PRAGMA journal_mode = WAL",
            "CREATE TABLE customer (id INTEGER PRIMARY KEY, name TEXT NOT NULL, spent_cents INTEGER NOT NULL) STRICT",
            """
            CREATE TABLE purchase (id INTEGER PRIMARY KEY, customer_id INTEGER NOT NULL, cents INTEGER NOT NULL,
                status TEXT NOT NULL) STRICT""",
            counting(ORDERS) + "INSERT INTO purchase SELECT n, n * 7919 % " + CUSTOMERS
                    + " + 1, 199 + n * 37 % 9000, 'shipped' FROM numbers",
            "CREATE INDEX purchase_customer ON purchase (customer_id)",
            counting(CUSTOMERS) + "INSERT INTO customer SELECT n, 'Customer ' || n,"
                    + " (SELECT coalesce(sum(cents), 0) FROM purchase WHERE customer_id = n) FROM numbers");
    private static final List<String> CONTENTS = List.of(
            "SELECT id, name, spent_cents FROM customer ORDER BY id",
            "SELECT id, customer_id, cents, status FROM purchase ORDER BY id");

    private final Random random = new Random(1);
    private final Connection connection;
    private int purchases = ORDERS;

    /** Makes the file and fills it. */
    public Shop(Path file) throws SQLException {
        connection = DriverManager.getConnection("jdbc:sqlite:" + file.toUri() + "?busy_timeout=30000");
        try (Statement statement = connection.createStatement()) {
            for (String sql : SCHEMA) {
                statement.executeUpdate(sql);
            }
        }
    }

    private static String counting(int last) {
        return "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < " + last + ") ";
    }

    /** One transaction: a purchase is placed and paid for, an earlier one ships, and now and then one is removed. */
    public void trade() throws SQLException {
        int customer = 1 + random.nextInt(CUSTOMERS);
        int cents = 199 + random.nextInt(9000);
        run("BEGIN IMMEDIATE");
        run("INSERT INTO purchase VALUES (?, ?, ?, 'placed')", ++purchases, customer, cents);
        run("UPDATE customer SET spent_cents = spent_cents + ? WHERE id = ?", cents, customer);
        run("UPDATE purchase SET status = 'shipped' WHERE id = ?", purchases - 20);
        if (purchases % 10 == 0) {
            run("DELETE FROM purchase WHERE id = ?", (purchases - ORDERS) / 10);
        }
        run("COMMIT");
    }

    private void run(String sql, int... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setInt(i + 1, values[i]);
            }
            statement.execute();
        }
    }

    /** Compares every row with the copy in a DuckDB file. Returns their number, or nothing if any differs. */
    public OptionalLong compareWith(Path copy) throws SQLException {
        try (Connection other = DriverManager.getConnection("jdbc:duckdb:" + copy)) {
            List<String> rows = contents(connection);
            return rows.equals(contents(other)) ? OptionalLong.of(rows.size()) : OptionalLong.empty();
        }
    }

    private static List<String> contents(Connection database) throws SQLException {
        List<String> rows = new ArrayList<>();
        for (String query : CONTENTS) {
            try (Statement statement = database.createStatement();
                    ResultSet result = statement.executeQuery(query)) {
                int columns = result.getMetaData().getColumnCount();
                while (result.next()) {
                    StringJoiner row = new StringJoiner("|");
                    for (int column = 1; column <= columns; column++) {
                        row.add(result.getString(column));
                    }
                    rows.add(row.toString());
                }
            }
        }
        return rows;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
