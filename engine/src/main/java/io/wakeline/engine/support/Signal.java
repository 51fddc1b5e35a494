package io.wakeline.engine.support;

import io.wakeline.spi.Failure;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Wakes threads when something they look at may have changed. Read the version first, then look, then wait. */
public final class Signal {
    private long version;

    public synchronized long version() {
        return version;
    }

    /** Returns the new version. */
    public synchronized long raise() {
        notifyAll();
        return ++version;
    }

    /** Returns once the version has moved past the one seen, or the time is up. */
    public synchronized void await(long seen, Duration time) {
        long deadline = System.nanoTime() + time.toNanos();
        try {
            for (long left = time.toNanos(); version == seen && left > 0; left = deadline - System.nanoTime()) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure(Failure.Kind.CANCELLED, "Wakeline was interrupted.", e);
        }
    }
}
