package io.wakeline.connector.postgresql.source;

import io.wakeline.connector.postgresql.catalog.Attribute;
import io.wakeline.connector.postgresql.wire.Link;
import io.wakeline.spi.Failure;
import io.wakeline.spi.row.Encoding;
import io.wakeline.spi.source.Changes;
import io.wakeline.spi.source.Layout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns the relations that the log names into tables: a partition's rows become its root's, in the root's order. */
final class StreamTables {
    private final Link catalog;
    private final String publication;
    private final Encoding encoding;
    private final Map<Integer, Entry> byOid = new HashMap<>();

    /**
     * A relation of the log.
     *
     * @param order for each field of the layout, its place in the log's rows or -1; empty where the two agree
     * @param formulas how to compute the fields that the log leaves out
     */
    record Entry(Layout layout, List<Integer> order, List<Formula> formulas) {}

    StreamTables(Link catalog, String publication, Encoding encoding) {
        this.catalog = catalog;
        this.publication = publication;
        this.encoding = encoding;
    }

    Entry get(int oid) {
        Entry entry = byOid.get(oid);
        if (entry == null) {
            throw Failure.stopped("The source sent a change to relation " + oid + " without describing it.");
        }
        return entry;
    }

    Entry define(int oid, List<Layout.Field> logged, boolean fullIdentity) {
        Entry entry = catalog.sql()
                .transaction(() -> lookUp(oid)
                        .map(table -> arrange(table, logged, fullIdentity))
                        .orElseGet(() -> asLogged(Integer.toUnsignedString(oid), logged)));
        byOid.put(oid, entry);
        return entry;
    }

    private Entry asLogged(String tableId, List<Layout.Field> logged) {
        return new Entry(new Layout(tableId, encoding, logged), List.of(), List.of());
    }

    /** The catalogue is today's and the log may be older. Where they disagree, the log's layout is passed on as it is. */
    private Entry arrange(Relation table, List<Layout.Field> logged, boolean fullIdentity) {
        List<String> names = logged.stream().map(Layout.Field::name).toList();
        List<Layout.Field> fields = new ArrayList<>();
        List<Integer> order = new ArrayList<>();
        for (Attribute column : table.columns()) {
            int place = names.indexOf(column.name());
            if (place >= 0 && logged.get(place).typeId().equals(column.typeId())) {
                fields.add(logged.get(place));
            } else if (place < 0 && table.isComputed(column)) {
                fields.add(new Layout.Field(column.name(), column.typeId(), fullIdentity));
            } else {
                return asLogged(table.id(), logged);
            }
            order.add(place);
        }
        if (fields.equals(logged) || !fields.containsAll(logged)) {
            return asLogged(table.id(), logged);
        }
        return new Entry(new Layout(table.id(), encoding, fields), order, Formula.read(catalog.sql(), table, order));
    }

    /** A table is truncated only if all its partitions were. The log does not say which rows a single one held. */
    void truncate(List<Integer> oids, Changes sink) {
        Map<String, Integer> oneLeafByTable = new LinkedHashMap<>();
        oids.forEach(oid -> oneLeafByTable.put(get(oid).layout().tableId(), oid));
        List<Layout> whole = new ArrayList<>();
        for (int oid : oneLeafByTable.values()) {
            Layout layout = get(oid).layout();
            boolean all = layout.tableId().equals(Integer.toUnsignedString(oid))
                    || catalog.sql().transaction(() -> lookUp(oid)).stream()
                            .flatMap(table -> table.leaves().stream())
                            .allMatch(leaf -> oids.contains((int) leaf.oid()));
            if (all) {
                whole.add(layout);
            } else {
                sink.reload(layout, "a partition was truncated");
            }
        }
        if (!whole.isEmpty()) {
            sink.truncate(whole);
        }
    }

    private Optional<Relation> lookUp(int oid) {
        return Relation.holding(catalog, publication, Integer.toUnsignedLong(oid));
    }
}
