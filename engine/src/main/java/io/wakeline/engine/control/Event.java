package io.wakeline.engine.control;

import org.jspecify.annotations.Nullable;

/**
 * A line of the event log.
 *
 * @param time ISO 8601, in UTC
 */
public record Event(
        String time,
        Level level,
        @Nullable String group,
        @Nullable String subscription,
        String message) {
    public enum Level {
        INFO,
        WARNING,
        ERROR
    }

    /** The message with what it concerns in front, unless it begins so already. */
    public String line() {
        if (group == null || message.startsWith(group + "/") || message.startsWith(group + ": ")) {
            return message;
        }
        return group + (subscription == null ? "" : "/" + subscription) + ": " + message;
    }
}
