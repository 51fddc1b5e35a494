package io.wakeline.spi.row;

/** How the values of a row are written. */
public enum Encoding {
    /** The source's own binary form: the quickest, for a destination of the same family with the same types. */
    NATIVE,
    /** UTF-8 text that loses nothing, in the form that each {@code LogicalType.Kind} states. */
    TEXT
}
