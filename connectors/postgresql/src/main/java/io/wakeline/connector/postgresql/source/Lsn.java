package io.wakeline.connector.postgresql.source;

import io.wakeline.spi.source.Position;
import java.util.Locale;

/** Log sequence numbers as positions. A transaction's position is the end of its commit record. */
final class Lsn {
    private Lsn() {}

    static Position of(long lsn) {
        String text = Long.toHexString(lsn >>> 32) + "/" + Long.toHexString(lsn & 0xffffffffL);
        return new Position(lsn, text.toUpperCase(Locale.ROOT));
    }

    static Position parse(String text) {
        int slash = text.indexOf('/');
        return of(Long.parseLong(text, 0, slash, 16) << 32 | Long.parseLong(text, slash + 1, text.length(), 16));
    }
}
