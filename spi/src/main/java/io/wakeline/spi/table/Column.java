package io.wakeline.spi.table;

import org.jspecify.annotations.Nullable;

/**
 * A column of a source table.
 *
 * @param typeId how the source's log names the type; see {@code Layout}
 * @param nativeType the type as the source's DDL spells it
 * @param collation the source's spelling of a collation other than the default
 */
public record Column(
        String name,
        String typeId,
        String nativeType,
        LogicalType type,
        boolean nullable,
        boolean autoIncrement,
        @Nullable String collation) {}
