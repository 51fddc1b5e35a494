package io.wakeline.spi.table;

import java.util.List;

/**
 * A source table as its catalogue describes it.
 *
 * @param id stays with the table through a rename, and differs once it is dropped and made again
 * @param key columns that tell rows apart at every moment; empty where only the whole row does
 * @param needs in the order in which they must be made
 * @param travelsNative whether every value keeps its meaning in the native encoding in another database
 */
public record Table(
        Dialect dialect,
        TableName name,
        String id,
        List<Column> columns,
        List<String> key,
        List<Index> indexes,
        List<NativeObject> needs,
        boolean travelsNative,
        long estimatedRows) {}
