package io.wakeline.spi.source;

/**
 * A point between two transactions in a source's log. Positions are compared by ordinal and never matched.
 *
 * @param ordinal grows along the log, and is above zero for every real position
 * @param text the source's own spelling, with all that capture needs to resume there
 */
public record Position(long ordinal, String text) {
    public static final Position NONE = new Position(0, "");
}
