package io.wakeline.testkit.pair;

import io.wakeline.testkit.Session;
import io.wakeline.testkit.workload.RandomChanges;
import io.wakeline.testkit.workload.Workload;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Swapped keys and unique values, large values and equal rows, in a short backlog, a long one and a live stream. */
public abstract class RandomChangeContract extends PairContract {
    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {11, 12})
    void randomTransactionsEndInEqualTables(long seed) {
        RandomChanges changes = new RandomChanges(source, "item", "tally", 2_000, seed);
        subscribe("item", "tally");
        replicate();
        assertCopied("item", "tally");

        for (int backlog : new int[] {15, 400}) {
            try (Session session = source.begin()) {
                for (int i = 0; i < backlog; i++) {
                    changes.change(session);
                    session.commit();
                }
            }
            replicate();
            assertCopied("item", "tally");
        }

        try (Workload live = new Workload(source, changes::change)) {
            wakeline.startService("run");
            live.awaitTransactions(200);
        }
        wakeline.awaitCaughtUp();
        assertCopied("item", "tally");
    }
}
