package io.wakeline.bench;

import io.wakeline.testkit.ChildProcess;
import io.wakeline.testkit.TempFolder;
import java.time.Duration;
import java.util.List;

/** Runs PostgreSQL's client programs, for longer than a test would wait. */
final class Programs {
    /** Long enough for any scale; it only keeps a hung benchmark from running for ever. */
    static final Duration PATIENCE = Duration.ofHours(1);

    private Programs() {}

    static void run(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
        try (TempFolder logs = TempFolder.create("wakeline-bench-")) {
            new ChildProcess(builder, logs.path()).awaitExit(PATIENCE).assertSuccess();
        }
    }
}
