package io.wakeline.engine.definition;

import org.jspecify.annotations.Nullable;

/**
 * How a source's changes are staged.
 *
 * @param stagingLimit in bytes; null for the default
 */
public record SourceDefinition(@Nullable Long stagingLimit, WhenFull onStagingFull) {
    public static final SourceDefinition DEFAULT = new SourceDefinition(null, WhenFull.WAIT);

    public enum WhenFull {
        WAIT,
        REBASELINE
    }
}
