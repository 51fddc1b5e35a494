package io.wakeline.app.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.wakeline.testkit.LongRun;
import io.wakeline.testkit.Session;
import io.wakeline.testkit.workload.Bank;
import io.wakeline.testkit.workload.Workload;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Capture resumes exactly in any binary log, or says that it cannot. The table has no key, so a repeat would show. */
class SourceLogIT extends SourceScenario {
    private static final String OTHER_SERVER = "3e11fa47-71ca-11e1-9e33-c80aa9429562";

    @Test
    void aPurgedLogIsAGap() {
        isolateAndCopy();
        source.execute(insert(1), "FLUSH BINARY LOGS", insert(2));

        // A file stays until its last reader has gone, and on MariaDB until a checkpoint has passed it.
        await("one file is left").until(() -> {
            source.execute("PURGE BINARY LOGS TO '" + lastFile() + "'");
            return source.query("SHOW BINARY LOGS").size() == 1;
        });

        assertGapUntilBaseline("t");
    }

    @Test
    void aLogThatWasResetIsAGapEvenOnceItHasGrownPastThePosition() {
        isolateSource();
        String reset = isMariaDb() ? "RESET MASTER" : "RESET BINARY LOGS AND GTIDS";
        source.execute(reset);
        long now = source.queryLong("SELECT unix_timestamp()");
        createAndCopy();
        await("the next file gets another time").until(() -> source.queryLong("SELECT unix_timestamp()") > now);

        source.execute(reset);
        for (int id = 0; id < 20; id++) {
            source.execute(insert(id));
        }

        assertGapUntilBaseline("t");
    }

    @Test
    void aDamagedEventIsAGap() throws IOException {
        isolateAndCopy();
        source.execute("INSERT INTO t VALUES (1, repeat('x', 5000))");
        Path log = source.server().dataFolder().resolve(lastFile());
        try (RandomAccessFile file = new RandomAccessFile(log.toFile(), "rw")) {
            file.seek(file.length() - 1000);
            file.write('y');
        }

        assertGapUntilBaseline("t");
    }

    @Test
    @LongRun
    void newFilesARestartAndACrashOfTheServerLoseAndRepeatNothing() {
        isolateAndCopy();
        source.execute(insert(1), "FLUSH BINARY LOGS", "FLUSH BINARY LOGS", insert(2));
        startStreaming();
        source.execute(insert(3));
        source.server().stop();
        source.server().start();
        source.execute("SET GLOBAL binlog_checksum = 'NONE'", insert(4));
        source.server().crash();
        source.server().start();
        source.execute(insert(5));

        wakeline.awaitCaughtUp();

        assertCopied("t");
        assertThat(wakeline.log()).doesNotContain("baseline");
    }

    @Test
    void gtidsWithHolesTagsAndSeveralServersResumeExactly() {
        isolateAndCopy();
        List<String> identities = isMariaDb()
                ? List.of("gtid_domain_id = 7", "gtid_seq_no = 900000", "server_id = 9", "gtid_domain_id = 0")
                : List.of(
                        "gtid_next = '" + OTHER_SERVER + ":900'",
                        "gtid_next = 'AUTOMATIC:ops'",
                        "gtid_next = '" + OTHER_SERVER + ":5'",
                        "gtid_next = '" + OTHER_SERVER + ":night:3'");

        for (int id = 0; id < identities.size(); id++) {
            source.execute("SET " + identities.get(id), insert(id));
            assertStreamed("t");
        }
    }

    @Test
    void withoutGtidsABaselineUnderWritesMeetsTheStream() {
        assumeFalse(isMariaDb(), "MariaDB always has GTIDs");
        isolateSource();
        turnGtidsOff();
        Bank bank = new Bank(source, 5_000);
        subscribe(bank.tables());

        try (Workload transfers = bank.startTransfers(1)) {
            replicate();
            transfers.awaitTransactions(20);
        }

        assertStreamed(bank.tables());
    }

    @Test
    void aPreparedTransactionArrivesOnlyIfItCommitsAfterARestart() {
        isolateAndCopy();
        prepare("kept", insert(1));
        prepare("undone", insert(2));
        prepare(
                "large",
                "INSERT INTO t SELECT n, repeat('x', 1000) FROM "
                        + source.dialect().series(100, 6_000));
        source.execute(insert(3));
        assertStreamed("t");
        assertThat(destination.query("SELECT id FROM t")).containsExactly("3");

        source.server().stop();
        source.server().start();
        source.execute("XA ROLLBACK 'undone'", "XA COMMIT 'kept'", "XA COMMIT 'large'");
        source.execute("XA START 'one'", insert(4), "XA END 'one'", "XA COMMIT 'one' ONE PHASE");
        source.execute("XA START 'two'", insert(5), "XA END 'two'", "XA PREPARE 'two'", "XA COMMIT 'two'");

        assertStreamed("t");
        assertThat(destination.query("SELECT id FROM t WHERE id < 100 ORDER BY id"))
                .containsExactly("1", "3", "4", "5");
    }

    @Test
    void compressedTransactionsArrive() {
        isolateAndCopy();
        source.execute(
                isMariaDb()
                        ? "SET GLOBAL log_bin_compress = ON, GLOBAL log_bin_compress_min_len = 10"
                        : "SET GLOBAL binlog_transaction_compression = ON");

        source.execute(insert(0), "TRUNCATE TABLE t /* long enough to be compressed */");
        source.transaction(
                "INSERT INTO t SELECT n, repeat('x', 500) FROM "
                        + source.dialect().series(1, 3_000),
                "UPDATE t SET v = 'changed' WHERE id < 10",
                "DELETE FROM t WHERE id = 20");

        assertThat(source.query("SHOW BINLOG EVENTS IN '" + lastFile() + "'"))
                .anyMatch(event -> event.contains(isMariaDb() ? "rows_compressed" : "Transaction_payload"));
        assertStreamed("t");
    }

    @Test
    void rowsThatASavepointUndidStayOutAlthoughTheLogHasThem() {
        isolateSource();
        turnGtidsOff();
        createAndCopy();
        source.execute("CREATE TABLE audit (id int) ENGINE = MyISAM");

        source.transaction(
                insert(1),
                "SAVEPOINT doubt",
                insert(2),
                "INSERT INTO audit VALUES (2)",
                "ROLLBACK TO doubt",
                insert(3));

        assertStreamed("t");
        assertThat(destination.count("t")).isEqualTo(2);
    }

    @Test
    void aLoggedStatementIsAnErrorOnlyIfItCanTouchASubscribedTable() {
        isolateAndCopy();
        source.execute("CREATE TABLE other (id int)", "SET binlog_format = STATEMENT", "INSERT INTO other VALUES (1)");
        source.execute(insert(1));
        assertStreamed("t");

        source.execute("SET binlog_format = STATEMENT", insert(2));
        assertThat(replicateUntilError()).contains("binlog_format=ROW");
        assertGapUntilBaseline("t");

        source.execute("CREATE TRIGGER relay AFTER INSERT ON other FOR EACH ROW INSERT INTO t VALUES (NEW.id, '')");
        source.execute("SET binlog_format = STATEMENT", "INSERT INTO other VALUES (3)");
        assertGapUntilBaseline("t");
    }

    @Test
    void columnsThatAMinimalImageLeavesOutAreUnchanged() {
        source.execute(
                "CREATE TABLE t (a int DEFAULT 7, id int PRIMARY KEY, b text)",
                "INSERT INTO t VALUES (1, 1, 'one'), (2, 2, 'two'), (3, 3, 'three')");
        baseline("t");

        source.execute(
                "SET binlog_row_image = MINIMAL",
                "UPDATE t SET a = NULL WHERE id = 1",
                "UPDATE t SET id = 20 WHERE id = 2",
                "DELETE FROM t WHERE id = 3");
        assertStreamed("t");

        source.execute("SET binlog_row_image = MINIMAL", "INSERT INTO t (id) VALUES (4)");
        replicate();
        assertCopied("t");
    }

    @Test
    void aPartialJsonUpdateHasTheTableCopiedAgain() {
        assumeFalse(isMariaDb(), "only MySQL logs parts of JSON values");
        source.execute(
                "CREATE TABLE t (id int PRIMARY KEY, v json)",
                "INSERT INTO t VALUES (1, JSON_OBJECT('a', 1, 'b', repeat('x', 200)))");
        baseline("t");

        source.execute("SET binlog_row_value_options = PARTIAL_JSON", "UPDATE t SET v = JSON_SET(v, '$.a', 2)");

        assertThat(replicateAndReport()).contains("binlog_row_value_options", "copied again");
        assertCopied("t");
    }

    @Test
    void otherDdlIsPassedAndATruncateIsApplied() {
        createAndCopy();

        source.execute(
                insert(1),
                "CREATE TABLE `odd; name` (t int) PARTITION BY HASH (t) PARTITIONS 2",
                "/* t */ ALTER TABLE `odd; name` COMMENT 'DROP TABLE t', ADD u bit",
                "CREATE PROCEDURE p() BEGIN DELETE FROM t; END",
                "CREATE VIEW w AS SELECT * FROM t",
                "TRUNCATE t",
                insert(2),
                "ALTER TABLE t ADD INDEX (id)",
                "OPTIMIZE TABLE t",
                insert(3));

        assertStreamed("t");
    }

    @Test
    void ddlThatMovesRowsUnloggedHasTheTableCopiedAgain() {
        source.execute(
                "CREATE TABLE t (id int PRIMARY KEY) PARTITION BY HASH (id) PARTITIONS 2",
                "INSERT INTO t VALUES (1), (2), (3)");
        baseline("t");

        source.execute("ALTER TABLE t TRUNCATE PARTITION p0", "INSERT INTO t VALUES (4)");
        replicate();
        assertCopied("t");

        source.execute(
                "CREATE TABLE fresh LIKE t", "INSERT INTO fresh VALUES (9)", "RENAME TABLE t TO old, fresh TO t");
        replicate();
        source.execute("INSERT INTO t VALUES (10)", "INSERT INTO old VALUES (11)");
        assertStreamed("t");
    }

    @Test
    @LongRun
    void aFileOfMoreThanFourGibibytesIsReadToItsEnd() {
        isolateSource("--max-allowed-packet=64M");
        createAndCopy();
        // Without its optimising compiler, a test's JVM takes minutes to decrypt this much.
        wakeline.define(definition("t").connection(SOURCE, source.url() + "?sslMode=disable"));
        source.execute("CREATE TABLE ballast (id int PRIMARY KEY, v longblob, n int)");
        source.execute("INSERT INTO ballast VALUES (1, repeat('x', 20000000), 0)");
        String file = lastFile();
        try (Session session = source.begin()) {
            session.execute(insert(1));
            for (int i = 0; i < 110; i++) {
                session.execute("UPDATE ballast SET n = n + 1");
            }
            session.execute(insert(2));
            session.commit();
        }
        assertThat(source.server().dataFolder().resolve(file).toFile().length()).isGreaterThan(1L << 32);

        assertStreamed("t");
        source.execute(insert(3));
        assertStreamed("t");
    }

    private void turnGtidsOff() {
        if (!isMariaDb()) {
            List.of("ON_PERMISSIVE", "OFF_PERMISSIVE", "OFF")
                    .forEach(mode -> source.execute("SET GLOBAL gtid_mode = " + mode));
            source.execute("SET GLOBAL enforce_gtid_consistency = OFF");
        }
    }

    private void isolateAndCopy() {
        isolateSource();
        createAndCopy();
    }

    private void createAndCopy() {
        source.execute("CREATE TABLE t (id int, v text)");
        baseline("t");
    }

    private void prepare(String name, String statement) {
        source.execute("XA START '" + name + "'", statement, "XA END '" + name + "'", "XA PREPARE '" + name + "'");
    }

    private String lastFile() {
        List<String> files = source.query("SHOW BINARY LOGS");
        return files.get(files.size() - 1).replaceFirst("\\|.*", "");
    }

    private static String insert(int id) {
        return "INSERT INTO t VALUES (" + id + ", 'row " + id + " of the table')";
    }
}
