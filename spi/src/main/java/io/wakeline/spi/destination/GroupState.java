package io.wakeline.spi.destination;

import io.wakeline.spi.source.Position;
import java.util.Map;

/**
 * A group's progress.
 *
 * @param stream the staged stream that the position belongs to; empty before the first run
 * @param owner the process that last claimed the group
 * @param epoch rises with each claim; only its holder may write
 */
public record GroupState(
        String stream, String owner, long epoch, Position position, Map<String, SubscriptionState> subscriptions) {}
