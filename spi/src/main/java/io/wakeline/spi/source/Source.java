package io.wakeline.spi.source;

import io.wakeline.spi.Scope;
import io.wakeline.spi.row.Encoding;
import io.wakeline.spi.table.TableName;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** A database to read from. Thread-safe; each part has connections of its own. */
public interface Source {
    Catalog open(Scope scope);

    /**
     * Finds the first position that capture can deliver from, once {@link CaptureSetup#prepare} has nothing left to do.
     */
    Position origin(Scope scope);

    /**
     * Delivers changes until it fails or the scope is cancelled. Never returns normally. A failure of kind {@code GAP}
     * means that the log no longer follows on from where the caller got to.
     *
     * @param encoding {@code NATIVE} permits the native encoding; each layout says which was used
     */
    void capture(Resume resume, Encoding encoding, ChangeSink sink, Scope scope);

    /**
     * Whether the log holds every table, so that capture picks from it those of {@link ChangeSink#offerTables}. It has a
     * table copied again if it meets a change from before it knew that table.
     */
    default boolean picksTables() {
        return false;
    }

    /** Opens a snapshot of these tables with up to that many readers. It may wait for transactions that are open. */
    Snapshot snapshot(Collection<TableName> tables, int readers, Scope scope);

    /** The partitions that a fingerprint vouches for. Rows of any other came and went between two fingerprints. */
    default Set<String> parts(String fingerprint) {
        return Set.of();
    }

    /**
     * Compares two {@link Catalog#fingerprints} of one table. Needs no connection.
     *
     * @param key the columns that are relied on to tell its rows apart
     */
    Drift drift(String earlier, String later, List<String> key);
}
