package io.wakeline.connector.mysql.source;

import io.wakeline.connector.mysql.binlog.Event;
import io.wakeline.connector.mysql.binlog.Rows;
import io.wakeline.spi.row.Bytes;
import io.wakeline.spi.row.Row;
import io.wakeline.spi.row.Values;
import io.wakeline.spi.source.Layout;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns one known table's events into changes. It lasts until anything that is known of the tables changes. */
final class TableChanges {
    private final Pinned table;
    private final Delivery delivery;
    private final KnownTables known;
    private final Spellings spellings;
    private final RowReader reader;
    private final boolean wanted;
    private final Map<BitSet, Layout> layouts = new HashMap<>();
    private final Map<Integer, String> watched = new HashMap<>();
    private final Bytes first = new Bytes(256);
    private final Bytes second = new Bytes(256);
    private final Values old = new Values();
    private final Values fresh = new Values();
    private final BitSet all = new BitSet();
    private final BitSet generated = new BitSet();
    private final RecentDeletes deletes = new RecentDeletes();
    private final boolean circular;
    private @Nullable CascadeGraph graph;

    TableChanges(Pinned table, RowReader reader, Delivery delivery, KnownTables known, Spellings spellings) {
        this.table = table;
        this.reader = reader;
        this.delivery = delivery;
        this.known = known;
        this.spellings = spellings;
        this.wanted = known.isWanted(table.name());
        this.circular = known.descendants(table.name()).contains(table.name());
        for (int column = 0; column < table.columns().size(); column++) {
            all.set(column);
            generated.set(column, table.columns().get(column).generated());
            if (spellings.watches(Spellings.key(table, column))) {
                watched.put(column, Spellings.key(table, column));
            }
        }
    }

    void forgetCascades() {
        graph = null;
    }

    void deliver(Event.Kind kind, Rows rows, long ordinal) {
        BitSet referred = kind != Event.Kind.INSERT && rows.hidesCascades()
                ? graph(ordinal).referred(kind == Event.Kind.DELETE)
                : new BitSet();
        boolean sound = isSound(kind, rows, referred);
        BitSet needed = null;
        if (!wanted) {
            // Nothing else of a table that nobody subscribes to is read, so nothing else is staged.
            needed = (BitSet) referred.clone();
            watched.keySet().forEach(needed::set);
        }
        Layout layout = layouts.computeIfAbsent(
                kind == Event.Kind.INSERT ? all : rows.first(), present -> table.layout(present::get, List.of()));
        boolean passed = wanted && sound;
        for (ByteBuffer in = rows.images(); in.hasRemaining(); ) {
            Row row = reader.read(in, rows.first(), needed, first);
            if (kind == Event.Kind.UPDATE) {
                Row after = reader.read(in, rows.second(), needed, second);
                update(
                        passed ? layout : null,
                        row,
                        covers(rows.second(), all) ? after : after.over(row),
                        referred,
                        ordinal);
            } else if (kind == Event.Kind.INSERT) {
                observe(row);
                deletes.forget();
                if (passed) {
                    delivery.changes().insert(layout, row);
                }
            } else {
                if (!referred.isEmpty()) {
                    delivery.changes().cascade(graph(ordinal).layout(), row, null);
                }
                if (passed && circular && rows.logsCascades() && deletes.repeats(row, ordinal)) {
                    delivery.reload(Set.of(table.name()), "a cascade came round to its own row of " + table.name());
                } else if (passed) {
                    delivery.changes().delete(layout, row);
                }
            }
        }
    }

    private void update(@Nullable Layout layout, Row before, Row after, BitSet referred, long ordinal) {
        observe(after);
        if (layout != null) {
            delivery.changes().update(layout, before, after);
        }
        if (!referred.isEmpty() && differ(old.of(before), fresh.of(after), referred)) {
            delivery.changes().cascade(graph(ordinal).layout(), before, after);
        }
    }

    /** A session can have only parts of its rows logged. What cannot be worked out from those is copied again. */
    private boolean isSound(Event.Kind kind, Rows rows, BitSet referred) {
        String reason = "a session logged only a part of a row of " + table.name() + " (binlog_row_image)";
        BitSet touched = (BitSet) referred.clone();
        if (kind == Event.Kind.UPDATE) {
            touched.and(rows.second());
        }
        if (!touched.isEmpty() && !covers(rows.first(), referred)) {
            delivery.reload(known.descendants(table.name()), reason);
        }
        boolean sound = kind == Event.Kind.DELETE || covers(rows.second(), kind == Event.Kind.INSERT ? all : generated);
        if (!sound) {
            delivery.reload(Set.of(table.name()), reason);
        }
        return sound;
    }

    private static boolean covers(BitSet present, BitSet needed) {
        int missing = present.nextClearBit(0);
        return missing >= needed.length() || needed.stream().allMatch(present::get);
    }

    private static boolean differ(Values before, Values after, BitSet columns) {
        return columns.stream().anyMatch(column -> !Objects.equals(before.text(column), after.text(column)));
    }

    private void observe(Row row) {
        if (!watched.isEmpty()) {
            fresh.of(row);
            watched.forEach((column, key) -> {
                String value = fresh.text(column);
                if (value != null && spellings.observe(key, value)) {
                    delivery.forgetCascades();
                }
            });
        }
    }

    private CascadeGraph graph(long ordinal) {
        if (graph == null || !graph.holdsAt(ordinal)) {
            graph = new CascadeGraph(table, known, spellings, ordinal);
        }
        return graph;
    }
}
