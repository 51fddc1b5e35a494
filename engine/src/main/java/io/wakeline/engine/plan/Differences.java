package io.wakeline.engine.plan;

import io.wakeline.engine.definition.DefinitionWriter;
import io.wakeline.engine.definition.Definitions;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** Compares definitions line by line. */
final class Differences {
    private Differences() {}

    /** Lines that begin with - were there before, and those with + are there after. */
    static List<String> between(Definitions before, Definitions after) {
        List<String> lines = new ArrayList<>();
        compare(before, after, (path, change) -> lines.add(change.text(path)));
        return lines;
    }

    /**
     * What was changed by other means since a draft was last saved, and that draft, as it is now, does not have.
     * Groups and connections that it does not name are no concern of its, unless it prunes.
     */
    static List<String> overwritten(Definitions lastResult, Definitions saved, Definitions draft, boolean prune) {
        Map<String, Set<String>> wanted = DefinitionWriter.facts(draft);
        List<String> lines = new ArrayList<>();
        compare(lastResult, saved, (path, change) -> {
            boolean concerned = prune
                    || wanted.containsKey(path)
                    || wanted.containsKey(path.replaceFirst("^sources", "connections"));
            if (concerned && wanted.getOrDefault(path, Set.of()).contains(change.line()) != change.added()) {
                lines.add(change.text(path));
            }
        });
        return lines;
    }

    private record Change(boolean added, String line) {
        String text(String path) {
            return (added ? "+ " : "- ") + path + ": " + line.strip();
        }
    }

    private static void compare(Definitions before, Definitions after, BiConsumer<String, Change> changes) {
        Map<String, Set<String>> old = DefinitionWriter.facts(before);
        Map<String, Set<String>> now = DefinitionWriter.facts(after);
        Set<String> paths = new LinkedHashSet<>(old.keySet());
        paths.addAll(now.keySet());
        for (String path : paths) {
            Set<String> was = old.getOrDefault(path, Set.of());
            Set<String> is = now.getOrDefault(path, Set.of());
            was.stream()
                    .filter(line -> !is.contains(line))
                    .forEach(line -> changes.accept(path, new Change(false, line)));
            is.stream()
                    .filter(line -> !was.contains(line))
                    .forEach(line -> changes.accept(path, new Change(true, line)));
        }
    }
}
