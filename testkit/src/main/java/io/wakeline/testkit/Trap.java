package io.wakeline.testkit;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.awaitility.Awaitility;

/**
 * A fault that a {@link TcpProxy} springs once, on the connection that carries a marker. The marker is ASCII text that
 * a test puts in a row, which makes the moment of the fault exact without any knowledge of the program's insides.
 */
public final class Trap {
    public enum Kind {
        /** Stops forwarding just short of the marker, in the direction that it travels, until released. */
        HOLD,
        /** Cuts the connection just short of the marker. */
        CUT,
        /** Cuts at the first COMMIT after the client has sent the marker. The server never sees that COMMIT. */
        CUT_BEFORE_COMMIT,
        /** Forwards that COMMIT and cuts when the server answers. The client never sees the answer. */
        CUT_AFTER_COMMIT
    }

    private final Kind kind;
    private final String marker;
    private final AtomicBoolean sprung = new AtomicBoolean();
    private final CompletableFuture<Void> released = new CompletableFuture<>();

    Trap(Kind kind, String marker) {
        this.kind = kind;
        this.marker = marker;
    }

    public boolean hasSprung() {
        return sprung.get();
    }

    public void awaitSprung() {
        Awaitility.await(kind + " at " + marker)
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofMinutes(1))
                .until(this::hasSprung);
    }

    /** Lets held bytes go on. */
    public void release() {
        released.complete(null);
    }

    Kind kind() {
        return kind;
    }

    String marker() {
        return marker;
    }

    /** True for the first caller only. */
    boolean spring() {
        return sprung.compareAndSet(false, true);
    }

    void awaitRelease() {
        released.join();
    }
}
