package io.wakeline.spi.destination;

import io.wakeline.spi.table.LogicalType;
import io.wakeline.spi.table.TableName;
import java.util.List;

/**
 * A destination table as it is.
 *
 * @param uniqueKeys the columns of each unique index that has no condition
 * @param parents its foreign keys
 * @param referenced whether any foreign key points at it
 * @param hasTriggers whether code of the user's sees each change
 */
public record ExistingTable(
        TableName name,
        List<Slot> columns,
        List<List<String>> uniqueKeys,
        List<ForeignKey> parents,
        boolean referenced,
        boolean hasTriggers) {

    /**
     * A column.
     *
     * @param required whether an insert that leaves it out fails
     */
    public record Slot(String name, String nativeType, LogicalType type, boolean required) {}

    /**
     * A reference to a table, perhaps this one.
     *
     * @param acts whether the destination itself changes this table when the parent changes
     */
    public record ForeignKey(TableName parent, boolean deferrable, boolean acts) {}
}
