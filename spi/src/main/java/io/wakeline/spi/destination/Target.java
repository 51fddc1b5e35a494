package io.wakeline.spi.destination;

import io.wakeline.spi.table.Table;
import io.wakeline.spi.table.TableName;
import java.util.List;

/**
 * The table that a subscription wants at its destination.
 *
 * @param slots a name and type for each of the source's columns, in their order
 */
public record Target(String subscription, TableName name, Table source, List<ExistingTable.Slot> slots) {
    public List<String> columns() {
        return slots.stream().map(ExistingTable.Slot::name).toList();
    }
}
