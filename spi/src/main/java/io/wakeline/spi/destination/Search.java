package io.wakeline.spi.destination;

import io.wakeline.spi.table.TableName;
import java.util.List;

/**
 * A question about a destination table: which values the {@code wanted} columns have in the rows that match. Values are
 * in text, and the columns are integers, decimals, texts, binaries or UUIDs.
 *
 * @param values a row matches if its {@code by} columns equal one of these lists
 * @param most how many answers are enough
 */
public record Search(
        TableName table,
        List<ExistingTable.Slot> wanted,
        List<ExistingTable.Slot> by,
        List<List<String>> values,
        int most) {}
