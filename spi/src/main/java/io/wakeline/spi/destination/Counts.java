package io.wakeline.spi.destination;

/** Source changes applied, counted before folding. */
public record Counts(long inserts, long updates, long deletes) {
    public static final Counts ZERO = new Counts(0, 0, 0);

    public Counts plus(Counts other) {
        return new Counts(inserts + other.inserts, updates + other.updates, deletes + other.deletes);
    }
}
