package io.wakeline.spi.source;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where capture goes on.
 *
 * @param database the {@link Catalog#identity} of the database that was captured so far
 * @param after everything up to here is staged
 * @param last the last staged commit, by which a source can tell that its history was rewritten
 * @param notes what capture knew at that point and cannot read again; see {@link ChangeSink#note}
 */
public record Resume(
        String database, Position after, @Nullable Commit last, Map<String, String> notes) {
    public Resume(String database, Position after, @Nullable Commit last) {
        this(database, after, last, Map.of());
    }
}
