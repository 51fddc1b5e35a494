package io.wakeline.engine.definition;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Subscriptions with one source and one destination. */
public record GroupDefinition(
        String source,
        String destination,
        @Nullable Integer baselineParallelism,
        Options defaults,
        List<Entry> entries) {
    private static final int MOST_BY_DEFAULT = 8;

    public int parallelism() {
        return baselineParallelism != null
                ? baselineParallelism
                : Math.min(MOST_BY_DEFAULT, Runtime.getRuntime().availableProcessors());
    }

    /**
     * How many of those connections may share one table. Each keeps more than a core busy, and rows that arrive
     * interleaved make the key slower to build, so by default it is half of them.
     */
    public int parallelismPerTable() {
        return baselineParallelism != null ? baselineParallelism : Math.max(1, parallelism() / 2);
    }

    public GroupDefinition withEntries(List<Entry> newEntries) {
        return new GroupDefinition(source, destination, baselineParallelism, defaults, List.copyOf(newEntries));
    }

    /** One item of {@code subscriptions}: a table, or a pattern that stands for many. */
    public record Entry(
            String table, @Nullable String name, @Nullable String to, Options options) {
        public static Entry of(String table) {
            return new Entry(table, null, null, Options.NONE);
        }
    }

    /** The keys that an entry may take from its group's {@code defaults}. */
    public record Options(
            List<String> except,
            @Nullable String toSchema,
            @Nullable Boolean foldIdentifiers,
            @Nullable OnLossy onLossy) {
        public static final Options NONE = new Options(List.of(), null, null, null);

        public Options over(Options defaults) {
            return new Options(
                    except.isEmpty() ? defaults.except : except,
                    toSchema == null ? defaults.toSchema : toSchema,
                    foldIdentifiers == null ? defaults.foldIdentifiers : foldIdentifiers,
                    onLossy == null ? defaults.onLossy : onLossy);
        }
    }
}
