package io.wakeline.app.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import io.wakeline.testkit.Session;
import io.wakeline.testkit.SqlFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Every way in which SQLite lets a statement change rows is captured, without copying a table again. */
class SourceWritesIT extends SourceScenario {
    private static final List<String> CLAUSES = List.of("", "OR REPLACE", "OR REPLACE", "OR IGNORE", "OR FAIL");

    /** Each has columns id, u and s, and its name is its place in this list. */
    private static final List<String> SHAPES = List.of(
            "(id INTEGER PRIMARY KEY, u int UNIQUE, s text)",
            "(id INTEGER PRIMARY KEY AUTOINCREMENT, u int UNIQUE, s text COLLATE NOCASE UNIQUE)",
            "(id int NOT NULL DEFAULT 3 PRIMARY KEY, u int UNIQUE ON CONFLICT REPLACE, s text)",
            "(id int DEFAULT 3, u int UNIQUE, s text, PRIMARY KEY (s COLLATE NOCASE, id DESC)) WITHOUT ROWID",
            "(id int, u int, s text)",
            "(id int, u int UNIQUE, s text, g int AS (id + u) UNIQUE, h text AS (upper(s)) STORED)",
            "(id INTEGER PRIMARY KEY, u INT, s TEXT) STRICT");

    private final Random random = new Random(Long.getLong("wakeline.seed", 1));

    @Test
    void conflictClausesAndTheApplicationsTriggersEndInEqualTables() {
        List<String> tables = new ArrayList<>();
        for (String shape : SHAPES) {
            tables.add("t" + tables.size());
            source.execute("CREATE TABLE " + tables.get(tables.size() - 1) + " " + shape);
        }
        source.execute("CREATE UNIQUE INDEX odd ON t6 (lower(s) DESC, /* ), */ u % 2) WHERE t6.u > 2 -- (");
        addApplicationTriggers("older");
        baseline(tables.toArray(String[]::new));

        for (int round = 0; round < 4; round++) {
            if (round == 2) {
                addApplicationTriggers("newer");
            }
            try (Session session = source.begin()) {
                session.execute("PRAGMA recursive_triggers = " + round % 2);
                for (int i = 0; i < 1_000; i++) {
                    attempt(session, statement(pick(tables)));
                }
                session.commit();
            }
            assertThat(replicateAndReport()).doesNotContain("copied");
            assertCopied(tables.toArray(String[]::new));
        }
    }

    /** SQLite runs triggers in an order that depends on which was made first. */
    private void addApplicationTriggers(String age) {
        for (String table : List.of("t0", "t1", "t4")) {
            source.execute(
                    ("CREATE TRIGGER %1$s_%2$s_edit AFTER INSERT ON %1$s WHEN NEW.u %% 3 = 0 BEGIN"
                                    + " UPDATE %1$s SET s = NULL WHERE rowid = NEW.rowid; END")
                            .formatted(table, age),
                    ("CREATE TRIGGER %1$s_%2$s_undo AFTER INSERT ON %1$s WHEN NEW.u = 7 BEGIN"
                                    + " DELETE FROM %1$s WHERE rowid = NEW.rowid; END")
                            .formatted(table, age),
                    ("CREATE TRIGGER %1$s_%2$s_more BEFORE INSERT ON %1$s WHEN NEW.u = 5 BEGIN"
                                    + " INSERT INTO %1$s (u) VALUES (NULL); END")
                            .formatted(table, age));
        }
    }

    private String statement(String table) {
        String where = " WHERE " + pick(List.of("id", "u")) + pick(List.of(" = ", " = ", " > ")) + random.nextInt(12);
        String set = pick(List.of("id = " + number(), "u = " + number(), "s = " + text(), "u = u + 1", "id = id - 1"));
        String insert = " INTO " + table + " (id, u, s) VALUES " + row() + ", " + row();
        return switch (random.nextInt(8)) {
            case 0 -> "DELETE FROM " + table + where;
            case 1, 2, 3 -> "UPDATE " + pick(CLAUSES) + " " + table + " SET " + set + where;
            case 4 -> "INSERT" + insert + " ON CONFLICT DO UPDATE SET " + set;
            default -> "INSERT " + pick(CLAUSES) + insert;
        };
    }

    private static void attempt(Session session, String statement) {
        try {
            session.execute(statement);
        } catch (SqlFailure refused) {
            assertThat(refused.getMessage())
                    .containsAnyOf("constraint failed", "datatype mismatch")
                    .doesNotContain("wakeline");
        }
    }

    private String row() {
        return "(" + number() + ", " + number() + ", " + text() + ")";
    }

    private String number() {
        return random.nextInt(5) == 0 ? "NULL" : String.valueOf(random.nextInt(14) - 2);
    }

    private String text() {
        return "'" + pick(List.of("a", "A", "b", "B", "c", "d", "e", "f")) + "'";
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Test
    void aPrimaryKeyThatHoldsNullIsCopiedAsNoKey() {
        source.execute(
                "CREATE TABLE new (id text PRIMARY KEY, v int)",
                "INSERT INTO new VALUES (NULL, 1), (NULL, 1), ('a', 2)");
        baseline("new");

        source.execute("DELETE FROM new WHERE rowid = 1", "REPLACE INTO new VALUES ('a', 3), (NULL, 4)");
        replicate();

        assertCopied("new");
    }

    @Test
    void foreignKeysAtTheDestinationSeeTheSourcesOrder() {
        String[] tables = {
            "CREATE TABLE parent (id integer PRIMARY KEY)",
            "CREATE TABLE child (id integer PRIMARY KEY, p integer REFERENCES parent ON UPDATE CASCADE ON DELETE CASCADE)"
        };
        source.execute(tables);
        destination.execute(tables);
        baseline("parent", "child");

        source.execute(
                "INSERT INTO parent VALUES (1), (2)",
                "INSERT INTO child VALUES (1, 1), (2, 2)",
                "UPDATE parent SET id = 3 WHERE id = 1",
                "DELETE FROM parent WHERE id = 2");
        replicate();

        assertCopied("parent", "child");
    }

    @Test
    void valuesThatArePlainlyOfTheirKindArriveTheSameInBothPhases() {
        String values = "1, '2026-03-08T00:00:00', '2026-03-08T02:30', '2026-03-08 02:30:00.500+02:00', '02:30', 1.5,"
                + " 'ab', 7, 9e999";
        source.execute(
                "CREATE TABLE t (id INTEGER PRIMARY KEY, a BOOLEAN, b DATE, c DATETIME, d TIMESTAMPTZ, e TIME,"
                        + " f NUMERIC(10,2), g BLOB, h, i REAL)",
                "INSERT INTO t VALUES (1, " + values + ")");
        subscribe("t");
        replicate();
        source.execute("INSERT INTO t VALUES (2, " + values + ")");
        replicate();

        String row = "t|2026-03-08|2026-03-08 02:30:00|2026-03-08 00:30:00.5|02:30:00|1.50|\\x6162|7|Infinity";
        assertThat(destination.query("SELECT a, b, c, d AT TIME ZONE 'UTC', e, f, g, h, i FROM t"))
                .containsExactly(row, row);

        source.execute("INSERT INTO t (id, b) VALUES (3, 'soon')");
        assertThat(replicateUntilError()).contains("soon", "id = 3");
    }
}
