package io.wakeline.spi.source;

import io.wakeline.spi.row.Encoding;
import java.util.List;

/**
 * How a table's rows were laid out when a change was logged.
 *
 * @param tableId the {@code Table.id}
 * @param partId the partition that holds the rows, or empty; see {@link Source#parts}
 * @param cascades for {@link Changes#cascade}: every one that a change to this table can set off, at any depth
 */
public record Layout(String tableId, String partId, Encoding encoding, List<Field> fields, List<Cascade> cascades) {
    public Layout(String tableId, String partId, Encoding encoding, List<Field> fields) {
        this(tableId, partId, encoding, fields, List.of());
    }

    /**
     * One column.
     *
     * @param typeId equals the {@code Column.typeId} for as long as the type is the same
     * @param identifies whether the log carries the column's old value when it changes or its row is deleted
     */
    public record Field(String name, String typeId, boolean identifies) {}
}
