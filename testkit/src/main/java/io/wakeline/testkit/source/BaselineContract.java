package io.wakeline.testkit.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.wakeline.testkit.Dialect;
import io.wakeline.testkit.Dialect.Capability;
import io.wakeline.testkit.Running;
import io.wakeline.testkit.Session;
import io.wakeline.testkit.TcpProxy;
import io.wakeline.testkit.Trap;
import io.wakeline.testkit.workload.RandomChanges;
import io.wakeline.testkit.workload.Workload;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A baseline and the stream meet exactly: each change is in one of them, and never in both. */
public abstract class BaselineContract extends SourceContract {
    private static final Set<String> LOADED = Set.of("catching_up", "active");

    @Test
    void writesThroughoutTheBaselineAndATransactionOpenAtItsStartAllArrive() {
        require(source, Capability.CONCURRENT_WRITERS);
        RandomChanges changes = new RandomChanges(source, "item", "tally", 30_000, 1);
        subscribe("item", "tally");
        try (Workload workload = new Workload(source, changes::change);
                Session open = source.begin()) {
            wakeline.succeed("save");
            open.execute("INSERT INTO item VALUES (-1, -1, 0, 'early')", "INSERT INTO tally VALUES (-1, 0)");
            wakeline.startService("run");
            awaitBaselineBegun("item");
            open.execute("UPDATE item SET id = -2 WHERE id = -1", "INSERT INTO tally VALUES (-2, 0)");
            open.commit();

            wakeline.awaitCaughtUp();
            workload.awaitTransactions(20);
        }

        wakeline.awaitCaughtUp();
        assertCopied("item", "tally");
    }

    @Test
    void tablesAddedToARunningGroupUnderWritesMissNothing() {
        require(source, Capability.CONCURRENT_WRITERS);
        RandomChanges first = new RandomChanges(source, "old_item", "old_tally", 100, 2);
        RandomChanges added = new RandomChanges(source, "item", "tally", 30_000, 3);
        subscribe("old_item", "old_tally");
        startStreaming();
        try (Workload workload = new Workload(source, session -> {
                    first.change(session);
                    added.change(session);
                });
                Session open = source.begin()) {
            open.execute("INSERT INTO item VALUES (-1, -1, 0, 'before it was subscribed')");
            subscribe("old_item", "old_tally", "item", "tally");
            wakeline.succeed("save");
            awaitBaselineBegun("item");
            open.commit();

            wakeline.awaitCaughtUp();
            workload.awaitTransactions(20);
        }

        wakeline.awaitCaughtUp();
        assertCopied("old_item", "old_tally", "item", "tally");
    }

    @Test
    void tablesBaselinedAgainUnderWritesMissNothing() {
        RandomChanges changes = new RandomChanges(source, "item", "tally", 10_000, 4);
        subscribe("item", "tally");
        startStreaming();
        destination.execute("INSERT INTO item VALUES (-1, -1, 0, 'stray')", "INSERT INTO tally VALUES (-1, 0)");
        try (Workload workload = new Workload(source, changes::change)) {
            wakeline.succeed("baseline", GROUP + "/tally");
            wakeline.succeed("baseline", GROUP + "/item");
            wakeline.awaitCaughtUp();
            workload.awaitTransactions(20);
        }

        wakeline.awaitCaughtUp();
        assertCopied("item", "tally");
    }

    @Test
    void otherTablesKeepStreamingWhileOneIsCopied() {
        createTables("t", "copied");
        insertAroundMarker("copied", 1_000);
        TcpProxy proxy = subscribeThroughSourceProxy("t", "copied");
        startStreaming();
        Trap trap = proxy.setTrap(Trap.Kind.HOLD, MARKER);
        wakeline.succeed("baseline", GROUP + "/copied");
        trap.awaitSprung();

        source.transaction(
                "INSERT INTO t VALUES (1, 'meanwhile')",
                "INSERT INTO copied VALUES (0, 'meanwhile')",
                "UPDATE copied SET v = 'changed' WHERE id IN (1, 999)",
                "UPDATE copied SET id = id + 5000 WHERE id IN (2, 998)",
                "DELETE FROM copied WHERE id IN (3, 997)");
        awaitCopied("t");
        assertThat(wakeline.status().state(GROUP, "copied")).isEqualTo("baseline_running");

        trap.release();
        wakeline.awaitCaughtUp();
        assertCopied("t", "copied");
    }

    @Test
    void onlyTheSourceOrdersTextKeys() {
        source.execute("CREATE TABLE t (id %s PRIMARY KEY, v varchar(40))"
                .formatted(source.dialect().typeName(Dialect.Type.DICTIONARY_TEXT)));
        source.execute("INSERT INTO t VALUES ('a', '" + MARKER + "'), ('B', ''), ('c', ''), ('Z', '')");
        Trap trap = subscribeThroughSourceProxy("t").setTrap(Trap.Kind.HOLD, MARKER);
        wakeline.startService("run");
        trap.awaitSprung();

        source.execute("DELETE FROM t WHERE id = 'B'");
        trap.release();

        wakeline.awaitCaughtUp();
        assertThat(destination.query("SELECT id FROM t")).containsExactlyInAnyOrder("a", "c", "Z");
    }

    @Test
    void aCrashRepeatsOnlyTheUnfinishedTable() {
        createTables("finished", "unfinished");
        source.execute("INSERT INTO finished VALUES (1, 'copied')");
        insertAroundMarker("unfinished", 20_000);
        TcpProxy proxy = startProxy(source);
        wakeline.define(definition("finished", "unfinished")
                .connection(SOURCE, source.url(proxy))
                .groupKey(GROUP, "baseline_parallelism", 4));
        Trap trap = proxy.setTrap(Trap.Kind.HOLD, MARKER);
        Running service = wakeline.startService("run");
        trap.awaitSprung();
        wakeline.awaitStatus("one table is loaded", status -> LOADED.contains(status.state(GROUP, "finished")));

        service.kill();
        proxy.cutAll();
        destination.execute("UPDATE finished SET v = 'a second copy would undo this'");
        source.execute(
                "INSERT INTO finished VALUES (2, 'streamed')",
                "UPDATE unfinished SET id = -id WHERE id IN (1, 20000)",
                "DELETE FROM unfinished WHERE id IN (2, 19999)");

        replicate();
        assertCopied("unfinished");
        assertThat(destination.query("SELECT id, v FROM finished ORDER BY id"))
                .containsExactly("1|a second copy would undo this", "2|streamed");
    }

    @Test
    void aCopyThatLosesItsConnectionIsRetriedWithoutDuplicates() {
        source.execute("CREATE TABLE t (id int, v varchar(40))");
        insertAroundMarker("t", 50_000);
        Trap trap = subscribeThroughSourceProxy("t").setTrap(Trap.Kind.CUT, MARKER);

        replicate();

        assertThat(trap.hasSprung()).isTrue();
        assertCopied("t");
    }

    private void createTables(String... tables) {
        for (String table : tables) {
            source.execute("CREATE TABLE " + table + " (id int PRIMARY KEY, v varchar(40))");
        }
    }

    private void awaitBaselineBegun(String table) {
        wakeline.awaitStatus(
                "the baseline has begun", status -> !status.state(GROUP, table).equals("baseline_required"));
    }
}
