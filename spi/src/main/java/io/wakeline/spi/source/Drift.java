package io.wakeline.spi.source;

/**
 * What happened to a table between two fingerprints, apart from logged changes.
 *
 * @param reason completes a sentence that begins "at the source,"
 */
public record Drift(Kind kind, String reason) {
    public static final Drift NONE = new Drift(Kind.NONE, "");

    public enum Kind {
        NONE,
        /** The stream stays right, but a copy made in between may not be. */
        HARMLESS,
        /** Rows came or went unlogged, and the layout is the same. */
        ROWS,
        /** The layout changed, and the next change in the log will show it. */
        LOGGED_LAYOUT,
        /** The table changed in a way that the log will not show. */
        UNLOGGED_LAYOUT
    }
}
