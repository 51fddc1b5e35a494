package io.wakeline.testkit.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.wakeline.testkit.ChildProcess;
import io.wakeline.testkit.Dialect.Capability;
import io.wakeline.testkit.Running;
import io.wakeline.testkit.Session;
import io.wakeline.testkit.TcpProxy;
import io.wakeline.testkit.TempFolder;
import io.wakeline.testkit.Trap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Every committed transaction is captured once, whatever happens to the process or the connection. */
public abstract class CaptureContract extends SourceContract {
    /** Without a key, nothing at the destination can hide a row that arrives twice. */
    @BeforeEach
    void createTable() {
        source.execute("CREATE TABLE t (id int, v varchar(40))");
    }

    @Test
    void aKillInsideATransactionLosesAndRepeatsNothing() {
        TcpProxy proxy = subscribeThroughSourceProxy("t");
        replicate();
        Trap trap = proxy.setTrap(Trap.Kind.HOLD, MARKER);
        ChildProcess service = wakeline.start("run");
        insertAroundMarker("t", 5_000);
        trap.awaitSprung();

        service.kill();
        proxy.cutAll();
        assertThat(destination.count("t")).isZero();

        replicate();
        assertCopied("t");
    }

    @Test
    void aConnectionCutInsideATransactionLosesAndRepeatsNothing() {
        TcpProxy proxy = subscribeThroughSourceProxy("t");
        startStreaming();
        Trap trap = proxy.setTrap(Trap.Kind.CUT, MARKER);

        source.execute("INSERT INTO t VALUES (0, 'before')");
        insertAroundMarker("t", 100_000);
        source.execute("INSERT INTO t VALUES (0, 'after')");
        trap.awaitSprung();

        wakeline.awaitCaughtUp();
        assertCopied("t");
    }

    @Test
    void aTransactionThatIsOpenAcrossARestartArrivesOnce() {
        require(source, Capability.CONCURRENT_WRITERS);
        subscribe("t");
        Running service = startStreaming();
        try (Session early = source.begin()) {
            early.execute("INSERT INTO t VALUES (1, 'began first')");
            source.execute("INSERT INTO t VALUES (2, 'committed first')");
            awaitCopied("t");

            service.kill();
            replicate();
            early.execute("INSERT INTO t VALUES (3, 'after the restart')");
            early.commit();
        }

        replicate();
        assertThat(destination.query("SELECT id FROM t ORDER BY id")).containsExactly("1", "2", "3");
    }

    @Test
    void workThatIsRolledBackNeverArrives() {
        subscribe("t");
        replicate();
        try (Session session = source.begin()) {
            session.execute(
                    "INSERT INTO t SELECT n, 'undone' FROM " + source.dialect().series(100, 20_000));
            session.rollback();
            session.execute(
                    "INSERT INTO t VALUES (1, 'kept')",
                    "SAVEPOINT doubt",
                    "INSERT INTO t VALUES (2, 'undone')",
                    "ROLLBACK TO SAVEPOINT doubt",
                    "INSERT INTO t VALUES (3, 'kept')");
            session.commit();
        }

        replicate();
        assertThat(destination.query("SELECT id FROM t ORDER BY id")).containsExactly("1", "3");
    }

    @Test
    void tablesThatAreNotSubscribedAreLeftAlone() {
        source.execute("CREATE TABLE other (id int)");
        subscribe("t");
        replicate();

        source.transaction("INSERT INTO other VALUES (1)", "INSERT INTO t VALUES (1, 'a')", "UPDATE other SET id = 2");
        source.execute("ALTER TABLE other ADD COLUMN v int", "INSERT INTO t VALUES (2, 'b')");

        replicate();
        assertCopied("t");
        assertThat(destination.hasTable("other")).isFalse();
    }

    @Test
    void aLostDataFolderIsAGapUntilABaselineIsAskedFor() {
        source.execute("INSERT INTO t VALUES (1, 'applied')");
        subscribe("t");
        replicate();
        source.execute("INSERT INTO t VALUES (2, 'not applied')");

        TempFolder.delete(wakeline.dataFolder());

        assertGapUntilBaseline("t");
    }

    @Test
    void anUnreachableSourceIsRetriedUntilItIsBack() {
        TcpProxy proxy = subscribeThroughSourceProxy("t");
        startStreaming();

        proxy.refuse();
        source.execute("INSERT INTO t VALUES (1, 'while away')");
        assertThat(wakeline.awaitStatus("the group retries", status -> status.retrying(GROUP))
                        .state(GROUP))
                .isEqualTo("error");
        proxy.accept();

        wakeline.awaitCaughtUp();
        assertCopied("t");
        assertThat(wakeline.status().error(GROUP)).isEmpty();
    }

    @Test
    void aSingleRunGivesUpOnAnUnreachableSource() {
        TcpProxy proxy = subscribeThroughSourceProxy("t");
        replicate();
        proxy.refuse();
        wakeline.environment("WAKELINE_RETRY_SECONDS", "1");

        assertThat(replicateUntilError()).contains(SOURCE);
    }
}
