package io.wakeline.connector.mysql.catalog;

import io.wakeline.spi.table.TableName;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A table or view as {@code information_schema} describes it.
 *
 * @param tableType {@code BASE TABLE}, {@code VIEW}, {@code SEQUENCE} or {@code SYSTEM VERSIONED}
 * @param engine empty for a view
 */
public record StoredTable(
        TableName name,
        String tableType,
        String engine,
        long estimatedRows,
        List<StoredColumn> columns,
        List<StoredIndex> indexes) {
    public Optional<StoredColumn> column(String column) {
        return columns.stream().filter(it -> it.name().equalsIgnoreCase(column)).findFirst();
    }

    /** The column lists that tell rows apart: the primary key first, then unique indexes on columns without NULLs. */
    public List<List<String>> keys() {
        return indexes.stream()
                .filter(index -> index.unique() && !index.columns().isEmpty())
                .sorted(Comparator.comparing(index -> !index.primary()))
                .map(StoredIndex::columns)
                .filter(key -> key.stream()
                        .allMatch(part ->
                                column(part).filter(it -> !it.nullable()).isPresent()))
                .toList();
    }
}
