package io.wakeline.testkit.pair;

import static io.wakeline.testkit.workload.RandomChanges.noise;
import static org.assertj.core.api.Assertions.assertThat;

import io.wakeline.testkit.Dialect;
import io.wakeline.testkit.Dialect.Capability;
import io.wakeline.testkit.Dialect.Type;
import io.wakeline.testkit.Session;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However changes are folded and batched, the destination ends with the source's rows. */
public abstract class RowChangeContract extends PairContract {
    @ParameterizedTest
    @ValueSource(strings = {"PRIMARY KEY", ""})
    void aLargeValueSurvivesUpdatesThatDoNotTouchIt(String key) {
        source.execute("CREATE TABLE t (id int %s, v int, a %2$s, b %2$s)".formatted(key, type(Type.LONG_TEXT)));
        try (Session session = source.begin()) {
            for (int id = 1; id <= 99; id++) {
                session.update("INSERT INTO t VALUES (?, 0, ?, ?)", id, noise(id, 9_000), noise(-id, 9_000));
            }
            session.commit();
        }
        baseline("t");

        stream("UPDATE t SET v = 1 WHERE id = 1");

        source.update("UPDATE t SET a = ? WHERE id <= 30", noise(100, 9_000));
        source.update("INSERT INTO t VALUES (0, 0, ?, NULL)", noise(101, 9_000));
        source.execute("UPDATE t SET v = 2");
        source.update("UPDATE t SET b = ? WHERE id BETWEEN 20 AND 50", noise(102, 9_000));
        stream("UPDATE t SET a = NULL WHERE id BETWEEN 45 AND 60");

        stream(
                "UPDATE t SET id = id + 100",
                "INSERT INTO t VALUES (1, 0, 'new', 'new')",
                "UPDATE t SET id = 2 WHERE id = 103",
                "UPDATE t SET v = 3");
    }

    @Test
    void aKeyThatIsMovedAndUsedAgainGivesTwoRows() {
        source.execute("CREATE TABLE t (id int PRIMARY KEY, v int)");
        baseline("t");

        source.transaction("INSERT INTO t VALUES (1, 0)", "UPDATE t SET id = 2", "INSERT INTO t VALUES (1, 7)");

        replicate();
        assertThat(destination.query("SELECT id, v FROM t ORDER BY id")).containsExactly("1|7", "2|0");
    }

    @Test
    void keysThatShiftOrSwapKeepTheirRows() {
        source.execute("CREATE TABLE t (id int PRIMARY KEY, v int)", "INSERT INTO t SELECT n, n FROM " + series(1_000));
        baseline("t");

        try (Session session = source.begin()) {
            for (int id = 1_000; id >= 1; id--) {
                session.update("UPDATE t SET id = id + 1 WHERE id = ?", id);
            }
            session.commit();
        }
        replicate();
        assertCopied("t");

        stream(
                "UPDATE t SET id = 0 WHERE id = 2",
                "UPDATE t SET id = 2 WHERE id = 3",
                "UPDATE t SET id = 3 WHERE id = 0");
    }

    @Test
    void everyPartOfACompositeKeyCounts() {
        source.execute(
                "CREATE TABLE t (v int, b varchar(10), a int, PRIMARY KEY (a, b))",
                "CREATE TABLE only_key (a int, b int, PRIMARY KEY (a, b))",
                "INSERT INTO t VALUES (0, '23', 1), (0, '3', 12), (0, '3', 1), (0, '', 123)",
                "INSERT INTO only_key VALUES (1, 2), (2, 1), (1, 1)");
        baseline("t", "only_key");

        stream(
                "UPDATE t SET v = a",
                "UPDATE t SET b = '4' WHERE a = 1 AND b = '3'",
                "DELETE FROM t WHERE a = 12",
                "UPDATE only_key SET a = a",
                "UPDATE only_key SET b = 3 WHERE b = 2",
                "DELETE FROM only_key WHERE a = 2");
        assertCopied("only_key");
    }

    @Test
    void uniqueValuesCanBeSwappedAndHandedOn() {
        source.execute(
                "CREATE TABLE t (id int PRIMARY KEY, v int UNIQUE)", "INSERT INTO t SELECT n, n FROM " + series(1_000));
        baseline("t");

        source.transaction(
                "UPDATE t SET v = 0 WHERE id = 1",
                "UPDATE t SET v = 1 WHERE id = 2",
                "UPDATE t SET v = 2 WHERE id = 1");
        replicate();
        assertCopied("t");

        stream(
                "UPDATE t SET v = -v",
                "UPDATE t SET v = 1001 + v",
                "DELETE FROM t WHERE v = 5",
                "UPDATE t SET v = 5 WHERE v = 6",
                "INSERT INTO t VALUES (0, 6)");
    }

    @Test
    void insertDeleteInsertLeavesTheLastRowWhereverTheWindowsEnd() {
        source.execute("CREATE TABLE t (id int PRIMARY KEY, v int)");
        baseline("t");

        // The digits are the runs that meet the insert, the delete and the second insert of that key.
        List<String> schedules = List.of("111", "112", "122", "123");
        for (char run = '1'; run <= '3'; run++) {
            for (String key : schedules) {
                List<String> steps = List.of(
                        "INSERT INTO t VALUES (" + key + ", 1)",
                        "DELETE FROM t WHERE id = " + key,
                        "INSERT INTO t VALUES (" + key + ", 2)");
                for (int step = 0; step < steps.size(); step++) {
                    if (key.charAt(step) == run) {
                        source.execute(steps.get(step));
                    }
                }
            }
            replicate();
            assertCopied("t");
        }

        assertThat(destination.query("SELECT id FROM t WHERE v = 2 ORDER BY id"))
                .isEqualTo(schedules);
    }

    @Test
    void oneOfSeveralIdenticalRowsCanBeDeleted() {
        Dialect dialect = source.dialect();
        String row = "(NULL, 0.1, " + dialect.json("{\"a\": 1}") + ")";
        source.execute(
                "CREATE TABLE t (a int, b %s, c %s)".formatted(type(Type.DOUBLE), type(Type.JSON)),
                "INSERT INTO t VALUES " + row + ", " + row + ", (NULL, NULL, NULL), (NULL, NULL, NULL)");
        baseline("t");

        stream(dialect.deleteOne("t", "b IS NOT NULL"), dialect.deleteOne("t", "b IS NULL"));
        assertThat(destination.count("t")).isEqualTo(2);

        stream("INSERT INTO t VALUES " + row + ", " + row, "UPDATE t SET a = 1", dialect.deleteOne("t", "b > 0"));
        assertThat(destination.count("t")).isEqualTo(3);
    }

    @Test
    void aTruncateTakesEffectAtItsPlaceInTheTransaction() {
        require(source, Capability.TRANSACTIONAL_TRUNCATE);
        source.execute(
                "CREATE TABLE t (id int PRIMARY KEY)",
                "CREATE TABLE child (t_id int REFERENCES t (id))",
                "CREATE TABLE other (id int PRIMARY KEY)",
                "INSERT INTO t VALUES (2), (3)",
                "INSERT INTO child VALUES (3)",
                "INSERT INTO other VALUES (1)");
        baseline("t", "child", "other");

        source.transaction(
                "INSERT INTO t VALUES (1)",
                "INSERT INTO child VALUES (1)",
                "INSERT INTO other VALUES (2)",
                "TRUNCATE t, child",
                "INSERT INTO t VALUES (2)");

        replicate();
        assertThat(destination.query("SELECT id FROM t")).containsExactly("2");
        assertCopied("child", "other");
    }

    private void baseline(String... tables) {
        subscribe(tables);
        replicate();
        assertCopied(tables);
    }

    /** Commits the statements one by one, replicates them together, and compares table {@code t}. */
    private void stream(String... statements) {
        source.execute(statements);
        replicate();
        assertCopied("t");
    }

    private String type(Type type) {
        return source.dialect().typeName(type);
    }

    private String series(int count) {
        return source.dialect().series(1, count);
    }
}
