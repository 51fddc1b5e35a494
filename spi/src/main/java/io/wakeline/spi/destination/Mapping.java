package io.wakeline.spi.destination;

import io.wakeline.spi.row.Encoding;
import io.wakeline.spi.table.TableName;
import java.util.List;

/**
 * How rows go into a table.
 *
 * @param columns the destination's column for each value of a row
 * @param key positions in a row; empty where only the whole row tells rows apart
 */
public record Mapping(TableName table, List<String> columns, List<Integer> key, Encoding encoding) {}
