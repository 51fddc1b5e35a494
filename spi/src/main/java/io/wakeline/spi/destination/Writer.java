package io.wakeline.spi.destination;

import io.wakeline.spi.row.Row;
import io.wakeline.spi.row.RowSink;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes rows in the session's transaction. */
public interface Writer {
    /**
     * Runs the writes in order, up to the first that the destination refuses. If a table is no longer as it was last
     * described, that is a transient failure.
     */
    Outcome write(List<Write> writes);

    /**
     * Loads all that {@code rows} gives to its sink, as one statement of the bulk loader, and returns how many the
     * destination took. A refused row is a failure of kind {@code DATA}.
     */
    long load(Mapping mapping, Consumer<RowSink> rows);

    /** As {@link #load}, for all the rows of an empty table that Wakeline made. It may keep readers out until the commit. */
    default long loadWhole(Mapping mapping, Consumer<RowSink> rows) {
        return load(mapping, rows);
    }

    /** The distinct answers that hold no NULL. It may stop once it has the most that are asked for. */
    Set<List<String>> find(Search search);

    /** A value as a person reads it, for messages. Call it outside a failed transaction. */
    String show(Mapping mapping, Row row, int column);

    /**
     * What became of a list of writes.
     *
     * @param counts the rows hit by each write that ran
     * @param refusal why the next one was refused, after which the transaction can only be rolled back
     */
    record Outcome(List<Long> counts, @Nullable String refusal) {}
}
