package io.wakeline.spi;

/** One connection to a database, used by one thread at a time. Cancelling its {@link Scope} breaks it. */
public interface Session extends AutoCloseable {
    /** Names this running database: two sessions give the same answer only if they see the same tables. */
    String instance();

    /** Runs and commits a step. A lock that is busy is a transient failure. */
    void run(Step step);

    /** Rolls back what is not committed. */
    @Override
    void close();
}
