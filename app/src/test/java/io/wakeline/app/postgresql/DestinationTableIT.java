package io.wakeline.app.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import io.wakeline.testkit.PostgresDatabase;
import io.wakeline.testkit.PostgresServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Wakeline creates at a PostgreSQL destination, and how it treats what it finds there. */
class DestinationTableIT extends PostgresPair {
    @ParameterizedTest
    @CsvSource({"1, t", "2, f"})
    void aTableOfSeveralChunksArrivesWholeAndIsFrozenIfOneConnectionLoadsIt(int connections, String frozen) {
        source.execute(
                "CREATE TABLE t (id int PRIMARY KEY, v text) WITH (fillfactor = 10)",
                "INSERT INTO t SELECT n, repeat('x', 700) FROM generate_series(1, 9000) n");
        wakeline.define(definition("t").groupKey(GROUP, "baseline_parallelism", connections));

        replicate();

        assertCopied("t");
        assertThat(destination.queryValue("SELECT relallvisible > 0 FROM pg_class WHERE oid = 't'::regclass"))
                .isEqualTo(frozen);
    }

    @Test
    void aCreatedTableHasTheSourcesColumnsKeyAndIndexesButNoForeignKeys() {
        source.execute(
                "CREATE TABLE owner (id int PRIMARY KEY)",
                "CREATE TABLE t (gone int, id int PRIMARY KEY, email varchar(80) NOT NULL UNIQUE,"
                        + " price numeric(8, 2), owner_id int REFERENCES owner, tags text[])",
                "ALTER TABLE t DROP COLUMN gone",
                "CREATE INDEX ON t (price DESC, owner_id)",
                "CREATE INDEX ON t (lower(email)) WHERE price > 0",
                "CREATE INDEX ON t USING gin (tags)",
                "INSERT INTO t VALUES (1, 'ann', 1.5, NULL, '{a}')");

        baseline("t", "owner");

        assertSameAnswer(columnsOf("t"));
        assertSameAnswer("SELECT attname FROM pg_attribute WHERE attrelid = 't'::regclass AND attnum > 0"
                + " AND attnotnull ORDER BY 1");
        assertSameAnswer("SELECT indisprimary, indisunique, substring(pg_get_indexdef(indexrelid) FROM 'USING.*')"
                + " FROM pg_index WHERE indrelid = 't'::regclass ORDER BY 3");
        assertThat(destination.count("pg_constraint WHERE conrelid = 't'::regclass AND contype = 'f'"))
                .isZero();
    }

    @Test
    void triggersSeeEveryChangeInSourceOrder() {
        String[] tables = {"CREATE TABLE a (id int PRIMARY KEY, v int)", "CREATE TABLE b (id int PRIMARY KEY, v int)"};
        source.execute(tables);
        destination.execute(tables);
        destination.execute("CREATE TABLE seen (n serial, what text)", """
                CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$
                BEGIN
                    INSERT INTO seen (what) VALUES (concat_ws(' ', TG_OP, TG_TABLE_NAME, OLD, NEW));
                    RETURN NULL;
                END $$""");
        for (String table : new String[] {"a", "b"}) {
            destination.execute("CREATE TRIGGER note AFTER INSERT OR UPDATE OR DELETE ON " + table
                    + " FOR EACH ROW EXECUTE FUNCTION note()");
        }
        baseline("a", "b");

        source.transaction("INSERT INTO a VALUES (2, 0)", "INSERT INTO b VALUES (1, 0)", "INSERT INTO a VALUES (1, 0)");
        source.execute(
                "UPDATE a SET v = 1 WHERE id = 1",
                "UPDATE a SET v = 2 WHERE id = 1",
                "UPDATE b SET id = 5",
                "DELETE FROM a WHERE id = 2");
        replicate();

        assertThat(destination.query("SELECT what FROM seen ORDER BY n"))
                .containsExactly(
                        "INSERT a (2,0)",
                        "INSERT b (1,0)",
                        "INSERT a (1,0)",
                        "UPDATE a (1,0) (1,1)",
                        "UPDATE a (1,1) (1,2)",
                        "UPDATE b (1,0) (5,0)",
                        "DELETE a (2,0)");
    }

    /** Row addresses repeat from one partition to the next, so they cannot stand for a row of the whole table. */
    @Test
    void aPartitionedDestinationWithoutAKeyLosesOnlyTheDeletedRows() {
        source.execute("CREATE TABLE t (id int, v int)", "INSERT INTO t VALUES (1, 0), (1, 0), (-1, 0), (-2, 0)");
        destination.execute(
                "CREATE TABLE t (id int, v int) PARTITION BY RANGE (id)",
                "CREATE TABLE t_negative PARTITION OF t FOR VALUES FROM (MINVALUE) TO (0)",
                "CREATE TABLE t_rest PARTITION OF t DEFAULT");
        baseline("t");

        source.execute(source.dialect().deleteOne("t", "id = 1"), "UPDATE t SET id = 2 WHERE id = -2");

        replicate();
        assertCopied("t");
    }

    @Test
    void neitherSideNeedsASuperuser() {
        String sourceOwner = giveToNewRole(source, "REPLICATION");
        String destinationOwner = giveToNewRole(destination, "");
        source.execute(
                "SET ROLE " + sourceOwner,
                "CREATE TABLE t (id int PRIMARY KEY, v int)",
                "CREATE TABLE nokey (v int)",
                "INSERT INTO t SELECT n, 0 FROM generate_series(1, 1000) n",
                "INSERT INTO nokey VALUES (0)");
        wakeline.define(definition("t", "nokey")
                .connection(SOURCE, source.url(sourceOwner, PostgresServer.PASSWORD))
                .connection(DESTINATION, destination.url(destinationOwner, PostgresServer.PASSWORD)));
        replicate();

        source.execute("UPDATE t SET v = 1", "UPDATE nokey SET v = 1");

        replicate();
        assertCopied("t", "nokey");
    }

    private static String giveToNewRole(PostgresDatabase database, String attributes) {
        String role = "owner_of_" + database.name();
        database.execute(
                "CREATE ROLE " + role + " LOGIN " + attributes + " PASSWORD '" + PostgresServer.PASSWORD + "'",
                "ALTER DATABASE " + database.name() + " OWNER TO " + role);
        return role;
    }

    private void assertSameAnswer(String query) {
        assertThat(destination.query(query)).isEqualTo(source.query(query));
    }
}
