package io.wakeline.connector.mysql.source;

import static java.util.Objects.requireNonNull;

import io.wakeline.connector.mysql.catalog.StoredColumn;
import io.wakeline.connector.mysql.statement.ForeignKey;
import io.wakeline.spi.source.Cascade;
import io.wakeline.spi.source.Layout;
import io.wakeline.spi.table.LogicalType;
import io.wakeline.spi.table.TableName;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The cascades that a change to one table can set off, as they are known at one place in the log. */
final class CascadeGraph {
    private static final Set<LogicalType.Kind> EXACT_KINDS =
            Set.of(LogicalType.Kind.INTEGER, LogicalType.Kind.DECIMAL, LogicalType.Kind.BINARY, LogicalType.Kind.UUID);

    private final KnownTables known;
    private final Spellings spellings;
    private final long ordinal;
    private final List<Cascade> cascades = new ArrayList<>();
    private final Layout layout;
    private final BitSet onDelete = new BitSet();
    private final BitSet onUpdate = new BitSet();
    private long until = Long.MAX_VALUE;

    CascadeGraph(Pinned root, KnownTables known, Spellings spellings, long ordinal) {
        this.known = known;
        this.spellings = spellings;
        this.ordinal = ordinal;
        Set<TableName> parents = new LinkedHashSet<>(List.of(root.name()));
        parents.addAll(known.descendants(root.name()));
        for (TableName parent : parents) {
            for (Pinned child : known.children(parent)) {
                child.foreignKeys().stream()
                        .filter(key -> key.parent().equals(parent))
                        .forEach(key -> cascades.add(cascade(child, key)));
            }
        }
        this.layout = root.layout(column -> true, cascades);
        for (Cascade cascade : cascades) {
            if (cascade.parentId().equals(layout.tableId())) {
                cascade.parentColumns().stream()
                        .filter(column -> cascade.onDelete() != Cascade.Action.NONE)
                        .forEach(onDelete::set);
                cascade.parentColumns().stream()
                        .filter(column -> cascade.onUpdate() != Cascade.Action.NONE)
                        .forEach(onUpdate::set);
            }
        }
    }

    Layout layout() {
        return layout;
    }

    /** The table's columns whose values a delete, or an update, carries on to other rows. */
    BitSet referred(boolean delete) {
        return delete ? onDelete : onUpdate;
    }

    boolean holdsAt(long later) {
        return later <= until;
    }

    private Cascade cascade(Pinned child, ForeignKey key) {
        Pinned parent = requireNonNull(known.get(key.parent()));
        List<Integer> columns = key.columns().stream().map(child::place).toList();
        List<Integer> referred = key.parentColumns().stream().map(parent::place).toList();
        // The two definitions may be of different times while the log is behind them.
        boolean found = !referred.contains(-1);
        boolean exact = found
                && isPast(child.since())
                && isPast(parent.since())
                && IntStream.range(0, columns.size())
                        .allMatch(i -> isExact(child, columns.get(i), parent, referred.get(i)));
        return new Cascade(
                Descriptions.tableId(parent.name()),
                found ? referred : List.of(0),
                child.layout(),
                columns,
                key.onDelete(),
                key.onUpdate(),
                exact);
    }

    private boolean isExact(Pinned child, int column, Pinned parent, int referred) {
        StoredColumn own = child.columns().get(column);
        StoredColumn theirs = parent.columns().get(referred);
        if (!Set.of("char", "varchar").contains(own.dataType())) {
            return own.columnType().equals(theirs.columnType())
                    ? EXACT_KINDS.contains(own.type().kind()) || own.dataType().equals("enum")
                    : (own.isInteger() && theirs.isInteger())
                            || (own.dataType().equals("varbinary")
                                    && theirs.dataType().equals("varbinary"));
        }
        Set<String> columns = new HashSet<>();
        addWithParents(child, column, columns);
        return isPast(spellings.since(columns)) && spellings.areExact(columns, own.collation());
    }

    /** A cascade copies values down from every column that this one refers to, and the log shows none of that. */
    private void addWithParents(Pinned table, int column, Set<String> columns) {
        if (column >= 0 && columns.add(Spellings.key(table, column))) {
            for (ForeignKey key : table.foreignKeys()) {
                int place = key.columns().stream().map(table::place).toList().indexOf(column);
                Pinned parent = requireNonNull(known.get(key.parent()));
                if (place >= 0) {
                    addWithParents(parent, parent.place(key.parentColumns().get(place)), columns);
                }
            }
        }
    }

    private boolean isPast(long since) {
        if (ordinal <= since) {
            until = Math.min(until, since);
        }
        return ordinal > since;
    }
}
