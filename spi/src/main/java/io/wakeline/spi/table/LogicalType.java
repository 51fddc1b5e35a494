package io.wakeline.spi.table;

/**
 * What a column can hold, in terms that every connector shares.
 *
 * @param size bits of an integer or float, digits of a decimal, characters of a text; else {@link #UNBOUNDED}
 * @param scale digits after the point of a decimal or of seconds; else {@link #UNBOUNDED}
 */
public record LogicalType(Kind kind, int size, int scale) {
    public static final int UNBOUNDED = Integer.MAX_VALUE;

    public enum Kind {
        INTEGER,
        DECIMAL,
        FLOAT,
        TEXT,
        /** Text that is padded with spaces to its size. */
        PADDED_TEXT,
        TIME,
        TIMESTAMP,
        INSTANT,
        /** Held by the same native type, or as text. */
        OTHER
    }

    public static LogicalType of(Kind kind) {
        return new LogicalType(kind, UNBOUNDED, UNBOUNDED);
    }
}
