package io.wakeline.testkit.workload;

import static org.awaitility.Awaitility.await;

import io.wakeline.testkit.Database;
import io.wakeline.testkit.Session;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** An application: one connection that repeats a transaction in the background. If one fails, so does the test. */
public final class Workload implements AutoCloseable {
    /** Leaves most of a small machine to the program under test. */
    private static final long PAUSE_MILLIS = 4;

    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private final CompletableFuture<Void> failure = new CompletableFuture<>();
    private final AtomicLong committed = new AtomicLong();
    private final Session session;

    /** Starts at once. The transaction is committed each time it returns. */
    public Workload(Database database, Consumer<? super Session> transaction) {
        session = database.begin();
        thread.scheduleWithFixedDelay(() -> runOnce(transaction), 0, PAUSE_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Returns once this many more transactions have committed. */
    public void awaitTransactions(int count) {
        long target = committed.get() + count;
        await(count + " more transactions")
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(PAUSE_MILLIS))
                .atMost(Duration.ofMinutes(1))
                .until(() -> {
                    failure.getNow(null);
                    return committed.get() >= target;
                });
    }

    /** Stops after the current transaction. */
    @Override
    public void close() {
        thread.shutdown();
        await("the workload has stopped")
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(PAUSE_MILLIS))
                .atMost(Duration.ofMinutes(1))
                .until(thread::isTerminated);
        session.close();
        failure.getNow(null);
    }

    private void runOnce(Consumer<? super Session> transaction) {
        try {
            transaction.accept(session);
            session.commit();
            committed.incrementAndGet();
        } catch (RuntimeException | AssertionError e) {
            failure.completeExceptionally(e);
            thread.shutdown();
        }
    }
}
