package io.wakeline.connector.sqlite.source;

import io.wakeline.connector.sqlite.file.StoredTable;
import io.wakeline.spi.row.Bytes;
import io.wakeline.spi.row.Row;
import io.wakeline.spi.source.ChangeSink;
import io.wakeline.spi.source.Commit;
import io.wakeline.spi.source.Layout;
import io.wakeline.spi.source.Position;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns one batch's entries into inserts, updates and deletes, by comparing each with the next for its place. */
final class Delivery {
    static final int NO_ROW = 0;

    private final ChangeSink sink;
    private final Map<Long, Captured> tables = new HashMap<>();
    private final Set<Long> reloaded = new HashSet<>();
    private final Bytes beforeBuffer = new Bytes(1024);
    private final Bytes afterBuffer = new Bytes(1024);
    private @Nullable Departure departure;
    private boolean open;

    /** A table whose entries can be read; those up to {@code renumberedAt} name places that may have changed. */
    private record Captured(Layout layout, TextForms forms, long renumberedAt) {}

    /** A row that has left its place. The next entry tells whether it was deleted or moved. */
    private record Departure(Layout layout, Row row) {}

    Delivery(ChangeSink sink) {
        this.sink = sink;
    }

    void expect(long token, StoredTable table, long renumberedAt) {
        TextForms forms =
                new TextForms(table.columns().stream().map(table::type).toList());
        tables.put(token, new Captured(Descriptions.layout(token, table.columns()), forms, renumberedAt));
    }

    /** {@code beforeAt} and {@code afterAt} are the result's columns at which the two entries' values begin. */
    void change(long number, long token, Entry entry, ResultSet result, int beforeAt, int afterAt) throws SQLException {
        Captured table = tables.get(token);
        if (table == null) {
            reload(token, "the table or Wakeline's triggers on it changed before its changes were read");
            return;
        }
        if (number <= table.renumberedAt()) {
            reload(token, "its rows were renumbered, as VACUUM does, before its changes were read");
            return;
        }
        Row before = entry.hasRow() ? table.forms().read(result, beforeAt, beforeBuffer) : null;
        Row after = afterAt == NO_ROW ? null : table.forms().read(result, afterAt, afterBuffer);
        if (entry == Entry.TARGET && departure != null) {
            before = departure.row();
            departure = null;
        }
        settle();
        if (before != null && after == null) {
            byte[] copy = Arrays.copyOfRange(before.data(), before.offset(), before.offset() + before.length());
            departure = new Departure(table.layout(), new Row(copy, 0, copy.length));
        } else if (after != null && !after.equals(before)) {
            open = true;
            if (before == null) {
                sink.insert(table.layout(), after);
            } else {
                sink.update(table.layout(), before, after);
            }
        }
    }

    void commit(Position position) {
        settle();
        if (open) {
            // SQLite does not record when a transaction committed.
            sink.commit(new Commit(position, ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now())));
        } else {
            sink.advance(position);
        }
        open = false;
        reloaded.clear();
    }

    private void reload(long token, String reason) {
        settle();
        if (reloaded.add(token)) {
            open = true;
            sink.definitionsTouched();
            sink.reload(Descriptions.layout(token, List.of()), reason);
        }
    }

    private void settle() {
        if (departure != null) {
            open = true;
            sink.delete(departure.layout(), departure.row());
            departure = null;
        }
    }
}
