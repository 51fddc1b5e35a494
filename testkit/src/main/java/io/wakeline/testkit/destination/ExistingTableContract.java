package io.wakeline.testkit.destination;

import static org.assertj.core.api.Assertions.assertThat;

import io.wakeline.testkit.Dialect.Capability;
import io.wakeline.testkit.MySqlDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A table that is already at the destination is used as it is, and never gets a value other than the source's. */
public abstract class ExistingTableContract extends DestinationContract {
    @Test
    void columnsAreMatchedByNameAndExtraOnesAreLeftAlone() {
        source.execute("CREATE TABLE t (id int PRIMARY KEY, a int, b int)", insertRows(1, 1_000, "n + 1, n + 2"));
        destination.execute("CREATE TABLE t (b int, extra int DEFAULT 7, a int, id int PRIMARY KEY)");
        subscribe("t");
        replicate();
        destination.execute("UPDATE t SET extra = 8 WHERE id <= 100");

        source.execute(
                insertRows(1_001, 2_000, "n + 1, n + 2"),
                "UPDATE t SET a = -a WHERE id <= 500",
                "UPDATE t SET id = -id WHERE id = 1",
                "DELETE FROM t WHERE id BETWEEN 501 AND 1000");
        replicate();

        assertSameQuery("SELECT id, a, b FROM t ORDER BY id");
        assertThat(destination.query("SELECT extra, count(*) FROM t GROUP BY extra ORDER BY extra"))
                .containsExactly("7|1400", "8|100");
    }

    @Test
    void anExplicitNullIsNotReplacedByTheDefault() {
        source.execute(
                "CREATE TABLE t (id int PRIMARY KEY, v int DEFAULT 5)", insertRows(1, 1_000, "nullif(n % 2, 0)"));
        destination.execute("CREATE TABLE t (id int PRIMARY KEY, v int DEFAULT 7)");
        subscribe("t");
        replicate();
        assertCopied("t");

        source.execute("INSERT INTO t VALUES (0, NULL)", "UPDATE t SET v = NULL WHERE id = 1");
        replicate();
        assertCopied("t");

        source.execute("UPDATE t SET v = NULL", insertRows(1_001, 2_000, "NULL"));
        replicate();
        assertCopied("t");
    }

    @Test
    void widerColumnsAndTextColumnsTakeTheSameValues() {
        String values = "n, 'abc', n + 0.25, -n, DATE '2024-02-29'";
        source.execute(
                "CREATE TABLE t (id int PRIMARY KEY, a smallint, b varchar(3), c decimal(6, 2), d int, e date)",
                insertRows(1, 1_000, values));
        destination.execute(
                "CREATE TABLE t (id bigint PRIMARY KEY, a int, b varchar(30), c decimal(12, 2)," + " d text, e text)");
        subscribe("t");
        replicate();
        assertCopied("t");

        source.execute(
                insertRows(1_001, 2_000, values),
                "UPDATE t SET a = -32768, c = -9999.99, d = NULL WHERE id <= 500",
                "DELETE FROM t WHERE id BETWEEN 501 AND 999");
        replicate();
        assertCopied("t");
    }

    @ParameterizedTest(name = "{0} into {1}: {3}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            bigint         | smallint       | 32767                 | 32768
            varchar(20)    | varchar(5)     | 'abcde'               | 'abcdef'
            varchar(20)    | varchar(5)     | 'abc  '               | 'abcde  '
            decimal(10, 4) | decimal(10, 2) | 1.25                  | 1.2501
            timestamp(6)   | timestamp(0)   | '2024-01-01 10:00:00' | '2024-01-01 10:00:00.4'
            """)
    void aValueThatDoesNotFitStopsTheGroupInBothPhases(String wide, String narrow, String fits, String tooMuch) {
        if (narrow.startsWith("varchar")) {
            require(destination, Capability.TEXT_LENGTHS);
        }
        source.execute("CREATE TABLE t (id int PRIMARY KEY, v " + wide + ")", "INSERT INTO t VALUES (1, " + fits + ")");
        // MySQL's timestamp is an instant.
        String type = destination instanceof MySqlDatabase ? narrow.replace("timestamp", "datetime") : narrow;
        destination.execute("CREATE TABLE t (id int PRIMARY KEY, v " + type + ")");
        subscribe("t");
        replicate();

        source.execute("INSERT INTO t VALUES (2, " + fits + ")", "INSERT INTO t VALUES (3, " + tooMuch + ")");
        assertThat(replicateUntilError()).contains(GROUP + "/t", "id = 3");
        assertThat(destination.query("SELECT id FROM t WHERE v = " + fits + " ORDER BY id"))
                .containsExactly("1", "2");
        assertThat(destination.count("t")).isEqualTo(2);

        wakeline.succeed("baseline", GROUP);
        assertThat(replicateUntilError()).contains(GROUP + "/t");
        assertThat(destination.count("t WHERE id = 3")).isZero();
    }

    @Test
    void aColumnOfAnUnrelatedTypeIsRefused() {
        source.execute("CREATE TABLE t (id int PRIMARY KEY, born date)", "INSERT INTO t VALUES (1, '2000-01-01')");
        destination.execute("CREATE TABLE t (id int PRIMARY KEY, born int)");
        subscribe("t");

        assertThat(wakeline.run("run", "--once").assertExit(2).output()).contains("born");
        assertThat(destination.count("t")).isZero();
        assertThat(source.slots()).isEmpty();
    }

    @Test
    void rowsThatWakelineDidNotLoadAreRefusedAndKept() {
        onBothSides("CREATE TABLE precious (id int PRIMARY KEY)");
        source.execute("INSERT INTO precious VALUES (1)");
        destination.execute("INSERT INTO precious VALUES (2)");
        subscribe("precious");

        assertThat(wakeline.run("run", "--once").assertExit(2).output()).contains("precious");
        assertThat(destination.query("SELECT id FROM precious")).containsExactly("2");
        assertThat(source.slots()).isEmpty();
    }

    private static String insertRows(int first, int last, String values) {
        return "INSERT INTO t SELECT n, " + values + " FROM generate_series(" + first + ", " + last + ") n";
    }

    private void assertSameQuery(String sql) {
        assertSameRows(sql, source.query(sql), destination.query(sql));
    }
}
