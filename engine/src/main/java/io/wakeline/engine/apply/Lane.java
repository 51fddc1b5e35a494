package io.wakeline.engine.apply;

import io.wakeline.engine.shape.Route;
import java.util.Set;

/**
 * A subscription that apply is writing.
 *
 * @param after it holds every change up to this ordinal already
 * @param takesNative whether rows in the source's native encoding can be written
 * @param parts the source table's partitions that are known to be there
 */
public record Lane(String subscription, Route route, long after, boolean takesNative, Set<String> parts) {}
