package io.wakeline.bench;

import io.wakeline.testkit.PostgresDatabase;
import java.util.List;
import java.util.Optional;

/** A job for Wakeline and one peer. To add one, implement this and list it in {@link Bench}. */
interface Workload {
    String name();

    /** The size of the job, in a few words. */
    String description();

    /** The most that Wakeline's time should be, as a multiple of the peer's. */
    double target();

    List<Table> tables();

    /** Loads the source's tables, which exist and have no keys yet. Called once, however many runs follow. */
    void fill(PostgresDatabase source);

    /** The changes to be replicated after a baseline. Empty where the baseline itself is the job. */
    Optional<Backlog> backlog();

    String peerName();

    Contestant peer(PostgresDatabase source, PostgresDatabase destination);

    interface Backlog {
        /** Commits the changes, while nothing replicates them. */
        void write(PostgresDatabase source);

        /** Takes the source back to the size it had before {@link #write}, so that every run is alike. */
        void reset(PostgresDatabase source);
    }
}
