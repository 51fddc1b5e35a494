package io.wakeline.connector.mysql.source;

import io.wakeline.spi.row.Row;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.zip.CRC32;

/** MySQL 9.6 logs a row's delete twice if its cascade comes round to that row. This notices the second. */
final class RecentDeletes {
    private static final int MOST_REMEMBERED = 50_000;

    private final Set<Long> digests = new LinkedHashSet<>();
    private long transaction;

    /** Whether the transaction with this ordinal seems to have deleted the same row before. */
    boolean repeats(Row row, long ordinal) {
        if (ordinal != transaction) {
            transaction = ordinal;
            forget();
        }
        if (digests.size() == MOST_REMEMBERED) {
            digests.remove(digests.iterator().next());
        }
        CRC32 checksum = new CRC32();
        checksum.update(row.data(), row.offset(), row.length());
        return !digests.add(((long) row.hashCode() << 32) | checksum.getValue());
    }

    void forget() {
        digests.clear();
    }
}
