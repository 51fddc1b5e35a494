package io.wakeline.connector.sqlite.source;

import io.wakeline.spi.Failure;

/** What a row of the change table says. The codes are stored, and written by triggers. */
enum Entry {
    /** The row was there, with these values. */
    PRESENT(1),
    /** As {@link #PRESENT}, and another row was about to take its place. */
    TAKEN(2),
    /** No row was in this place. */
    ABSENT(3),
    /** As {@link #ABSENT}, and the row of the entry before was about to move here. */
    TARGET(4),
    /** As {@link #ABSENT}, for the lowest rowid that SQLite could give to a new row. */
    GUESSED(5),
    /** A delivered transaction must end here. */
    BOUNDARY(6),
    /** Since the last such entry, tables that have no index were given new rowids. */
    VACUUMED(7),
    /** As {@link #VACUUMED}, for all tables whose rowid is not a column. */
    RENUMBERED(8),
    /** As {@link #PRESENT}, and a row with the same unique values was about to be written elsewhere. */
    RIVAL(9);

    private static final Entry[] ALL = values();

    private final int code;

    Entry(int code) {
        this.code = code;
    }

    static Entry of(int code) {
        for (Entry entry : ALL) {
            if (entry.code == code) {
                return entry;
            }
        }
        throw new Failure(Failure.Kind.GAP, "the change table has an entry of the unknown kind " + code + ".");
    }

    int code() {
        return code;
    }

    boolean hasRow() {
        return this == PRESENT || this == TAKEN || this == RIVAL;
    }
}
