package io.wakeline.spi.destination;

import io.wakeline.spi.table.Table;
import io.wakeline.spi.table.TableName;
import java.util.List;

/**
 * The table that a subscription wants at its destination.
 *
 * @param columns a name for each of the source's columns, in their order
 */
public record Target(String subscription, TableName name, Table source, List<String> columns) {}
