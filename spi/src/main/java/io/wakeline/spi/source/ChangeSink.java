package io.wakeline.spi.source;

/** Where capture delivers. One thread calls it, and a row is good only during the call. */
public interface ChangeSink extends Changes {
    /** Between transactions: every commit up to here has been delivered. */
    void advance(Position position);

    /** The source has nothing more just now. Called whenever that is so, and at least every second while it is. */
    void idle();

    /** Between transactions: makes all that was delivered durable now, and tells where capture would resume. */
    Resume sync();

    /** The log hints that a table's definition may have changed. */
    void definitionsTouched();

    /** Between transactions: waits a moment for room. On false, keep the connection alive and ask again. */
    boolean awaitRoom();

    /** The source may forget its log up to here, and no further. */
    Position durable();
}
