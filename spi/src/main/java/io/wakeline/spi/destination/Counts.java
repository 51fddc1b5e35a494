package io.wakeline.spi.destination;

/**
 * Source changes applied, counted before folding.
 *
 * @param lossy values that the destination could not hold, and that were replaced as the user chose
 */
public record Counts(long inserts, long updates, long deletes, long lossy) {
    public static final Counts ZERO = new Counts(0, 0, 0, 0);

    public Counts plus(Counts other) {
        return new Counts(
                inserts + other.inserts, updates + other.updates, deletes + other.deletes, lossy + other.lossy);
    }
}
