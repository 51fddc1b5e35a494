package io.wakeline.spi.source;

import io.wakeline.spi.table.TableName;
import org.jspecify.annotations.Nullable;

/**
 * A table in a source's list.
 *
 * @param ordinary whether a pattern should match it, which is not so for views, partitions and the like
 * @param obstacle why it cannot be captured and what to do about that, if it cannot
 */
public record ListedTable(
        TableName name, boolean ordinary, @Nullable String obstacle) {}
