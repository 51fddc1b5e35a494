package io.wakeline.engine.baseline;

import io.wakeline.engine.shape.Route;
import io.wakeline.spi.destination.SubscriptionState;
import io.wakeline.spi.destination.Target;
import io.wakeline.spi.row.Encoding;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** One table's part in a baseline. Its progress may be read from any thread. */
public final class TableLoad {
    private final Target target;
    private final Route route;
    private final Encoding encoding;
    private final SubscriptionState loading;
    private final AtomicLong lossy = new AtomicLong();
    private final AtomicLong rows = new AtomicLong();
    private final AtomicLong rowsOfDoneChunks = new AtomicLong();
    private final AtomicInteger doneChunks = new AtomicInteger();
    private final List<String> chunks;
    private volatile long startedAt;
    private volatile boolean done;

    /** {@code loading} is the state to store once it is complete, but for its phase and its count of rows. */
    TableLoad(Target target, Route route, Encoding encoding, SubscriptionState loading, List<String> chunks) {
        this.target = target;
        this.route = route;
        this.encoding = encoding;
        this.loading = loading;
        this.chunks = chunks;
    }

    Target target() {
        return target;
    }

    Route route() {
        return route;
    }

    Encoding encoding() {
        return encoding;
    }

    SubscriptionState state() {
        return loading;
    }

    List<String> chunks() {
        return chunks;
    }

    /** Counts the values that were replaced. */
    AtomicLong lossy() {
        return lossy;
    }

    void start() {
        if (startedAt == 0) {
            startedAt = System.nanoTime();
        }
    }

    void add(long count) {
        rows.addAndGet(count);
    }

    /** Records committed chunks, and tells whether they were the last. */
    boolean committed(int chunkCount, long rowCount) {
        rowsOfDoneChunks.addAndGet(rowCount);
        return doneChunks.addAndGet(chunkCount) == chunks.size();
    }

    void finish() {
        done = true;
    }

    public boolean isDone() {
        return done;
    }

    public long rows() {
        return rows.get();
    }

    /** From the chunks so far once there are some, and before that from the source's statistics. */
    public long expectedRows() {
        int finished = doneChunks.get();
        long estimate =
                finished == 0 ? target.source().estimatedRows() : rowsOfDoneChunks.get() * chunks.size() / finished;
        return Math.max(estimate, rows());
    }

    Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - startedAt);
    }
}
