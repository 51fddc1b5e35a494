package io.wakeline.engine.definition;

import io.wakeline.spi.Failure;
import java.util.LinkedHashSet;
import java.util.Set;

/** Collects what is wrong with a file, so that all of it is reported at once. */
final class Mistakes {
    private final Set<String> messages = new LinkedHashSet<>();

    void add(Failure mistake) {
        messages.add(mistake.getMessage());
    }

    /** Reads one part of the file. If that fails, the other parts are still read. */
    void within(Runnable part) {
        try {
            part.run();
        } catch (Failure mistake) {
            add(mistake);
        }
    }

    /** Throws them, one to a line, if there are any. */
    void raise() {
        if (!messages.isEmpty()) {
            throw Failure.refused(String.join("\n", messages));
        }
    }
}
