package io.wakeline.engine.control;

import io.wakeline.engine.definition.OnLossy;
import io.wakeline.spi.table.TableName;

/**
 * One source table replicated to one destination table, with patterns and defaults worked out.
 *
 * @param fold whether column names take the destination's letter case
 */
public record Subscription(String name, TableName source, TableName destination, boolean fold, OnLossy onLossy) {}
