package io.wakeline.testkit.workload;

import io.wakeline.testkit.Database;
import io.wakeline.testkit.Dialect;
import io.wakeline.testkit.Sql;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/**
 * Seeded transactions on a table with a key, a unique column and large values, and on one without a key. They draw on
 * few keys, so that most changes meet earlier changes to the same row. Rows with negative numbers are left to the test.
 */
public final class RandomChanges {
    private static final int BUSY_KEYS = 30;
    private static final int FIRST_QUIET_KEY = 1_000;
    private static final int SPARE = 999;

    private final Dialect dialect;
    private final String keyed;
    private final String keyless;
    private final int quietRows;
    private final Random random;

    /** The unique code of each busy row that exists. Knowing them keeps every statement free of conflicts. */
    private final Map<Integer, Integer> codes = new HashMap<>();

    /** Creates {@code keyed (id, code, amount, body)} and {@code keyless (kind, amount)}, each with some rows. */
    public RandomChanges(Database database, String keyed, String keyless, int quietRows, long seed) {
        this.dialect = database.dialect();
        this.keyed = keyed;
        this.keyless = keyless;
        this.quietRows = quietRows;
        this.random = new Random(seed);
        String rows = dialect.series(FIRST_QUIET_KEY, FIRST_QUIET_KEY + quietRows - 1);
        database.execute(
                "CREATE TABLE %s (id int PRIMARY KEY, code int NOT NULL UNIQUE, amount int, body %s)"
                        .formatted(keyed, dialect.typeName(Dialect.Type.LONG_TEXT)),
                "CREATE TABLE " + keyless + " (kind int, amount int)",
                "INSERT INTO " + keyed + " SELECT n, n, 0, 'quiet' FROM " + rows,
                "INSERT INTO " + keyless + " SELECT n, 0 FROM " + dialect.series(1, BUSY_KEYS));
    }

    /** Text of this length that does not compress, so that a database stores a long one out of line. */
    public static String noise(long seed, int length) {
        byte[] bytes = new byte[length];
        new Random(seed).nextBytes(bytes);
        return Base64.getEncoder().encodeToString(bytes).substring(0, length);
    }

    /** Makes a few changes, which the caller must commit. */
    public void change(Sql transaction) {
        for (int changes = 1 + random.nextInt(6); changes > 0; changes--) {
            switch (random.nextInt(8)) {
                case 0, 1 -> changeKeyless(transaction);
                case 2 -> changeQuietRows(transaction);
                default -> changeBusyRow(transaction);
            }
        }
    }

    private void changeBusyRow(Sql transaction) {
        int id = random.nextInt(BUSY_KEYS);
        if (!codes.containsKey(id)) {
            codes.put(id, freeCode());
            transaction.update("INSERT INTO " + keyed + " VALUES (?, ?, 0, ?)", id, codes.get(id), body());
            return;
        }
        int other = random.nextInt(BUSY_KEYS);
        switch (random.nextInt(6)) {
            case 0 -> {
                transaction.update("DELETE FROM " + keyed + " WHERE id = ?", id);
                codes.remove(id);
            }
            case 1 -> set(transaction, id, "body", body());
            case 2 -> moveOrSwapKey(transaction, id, other);
            case 3 -> changeOrSwapCode(transaction, id, other);
            default -> set(transaction, id, "amount", random.nextInt(1_000));
        }
    }

    private void moveOrSwapKey(Sql transaction, int id, int other) {
        Integer displaced = codes.get(other);
        if (displaced == null || id == other) {
            set(transaction, id, "id", other);
            codes.put(other, codes.remove(id));
        } else {
            set(transaction, id, "id", SPARE);
            set(transaction, other, "id", id);
            set(transaction, SPARE, "id", other);
            codes.put(other, codes.put(id, displaced));
        }
    }

    private void changeOrSwapCode(Sql transaction, int id, int other) {
        Integer taken = codes.get(other);
        if (taken == null || id == other) {
            codes.put(id, freeCode());
        } else {
            set(transaction, id, "code", SPARE);
            set(transaction, other, "code", codes.get(id));
            codes.put(other, codes.put(id, taken));
        }
        set(transaction, id, "code", codes.get(id));
    }

    private void changeQuietRows(Sql transaction) {
        int first = FIRST_QUIET_KEY + random.nextInt(quietRows);
        if (random.nextInt(4) == 0) {
            transaction.update("DELETE FROM " + keyed + " WHERE id = ?", first);
        } else {
            transaction.update(
                    "UPDATE " + keyed + " SET amount = amount + 1 WHERE id BETWEEN ? AND ?", first, first + 20);
        }
    }

    private void changeKeyless(Sql transaction) {
        int kind = random.nextInt(BUSY_KEYS);
        String amount = random.nextInt(4) == 0 ? "NULL" : String.valueOf(random.nextInt(3));
        transaction.execute(
                switch (random.nextInt(4)) {
                    case 0 -> dialect.deleteOne(keyless, "kind = " + kind);
                    case 1 -> "UPDATE " + keyless + " SET amount = " + amount + " WHERE kind = " + kind;
                    default -> "INSERT INTO " + keyless + " VALUES (" + kind + ", " + amount + ")";
                });
    }

    private void set(Sql transaction, int id, String column, Object value) {
        transaction.update("UPDATE " + keyed + " SET " + column + " = ? WHERE id = ?", value, id);
    }

    private int freeCode() {
        int code = random.nextInt(2 * BUSY_KEYS);
        return codes.containsValue(code) ? freeCode() : code;
    }

    private String body() {
        return switch (random.nextInt(3)) {
            case 0 -> null;
            case 1 -> noise(random.nextLong(), 9_000);
            default -> noise(random.nextLong(), 10);
        };
    }
}
