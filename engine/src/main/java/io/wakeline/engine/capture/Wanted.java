package io.wakeline.engine.capture;

import io.wakeline.engine.support.Signal;
import io.wakeline.spi.Scope;
import io.wakeline.spi.table.TableName;
import java.time.Duration;
import java.util.Set;
import java.util.function.Consumer;

/** The tables that capture is asked for, where it is the reader of the log that picks them. Thread-safe. */
final class Wanted {
    private static final Duration POLL = Duration.ofMillis(100);

    private final Signal taken = new Signal();
    private Set<TableName> tables = Set.of();
    private volatile long asked = 1;
    private volatile long served;

    synchronized void set(Set<TableName> newTables) {
        if (!newTables.equals(tables)) {
            tables = newTables;
            asked++;
        }
    }

    /** Has capture look at its tables again, and waits for that, but no longer than the time given. */
    void renew(Duration patience, Scope scope) {
        long ticket;
        synchronized (this) {
            ticket = ++asked;
        }
        long started = System.nanoTime();
        for (long seen = taken.version();
                served < ticket && System.nanoTime() - started < patience.toNanos();
                seen = taken.version()) {
            scope.check();
            taken.await(seen, POLL);
        }
    }

    /** Hands the tables over unless they were when this returned {@code known}. */
    long offer(long known, Consumer<Set<TableName>> take) {
        if (known == asked) {
            return known;
        }
        long ticket;
        Set<TableName> now;
        synchronized (this) {
            ticket = asked;
            now = tables;
        }
        take.accept(now);
        served = ticket;
        taken.raise();
        return ticket;
    }
}
