package io.wakeline.bench;

import io.wakeline.testkit.ChildProcess;
import io.wakeline.testkit.Database;
import io.wakeline.testkit.Outcome;
import io.wakeline.testkit.Wakeline;

/** {@code wakeline sync --once}, timed as a whole process: launcher, JVM start, work and exit. */
final class WakelineSync implements Contestant {
    private final Wakeline wakeline = new Wakeline();
    private final String[] command;

    WakelineSync(Database source, Database destination, String javaOptions) {
        wakeline.javaOptions(javaOptions);
        String data = wakeline.dataFolder().toString();
        command = new String[] {"sync", source.url(), destination.url(), "--once", "--data", data};
    }

    /** Asking also makes the launcher build, which no timed run should pay for. */
    static String version() {
        try (Wakeline wakeline = new Wakeline()) {
            return finish(wakeline.start("--version")).stdout().strip();
        }
    }

    @Override
    public void baseline() {
        finish(wakeline.start(command));
    }

    @Override
    public Timing run() {
        try (UsageMeter meter = new UsageMeter()) {
            Timing timing = Timing.of(() -> {
                ChildProcess process = wakeline.start(command);
                meter.watch(process.pid());
                finish(process);
            });
            return new Timing(timing.seconds(), meter.usage());
        }
    }

    @Override
    public void close() {
        wakeline.close();
    }

    private static Outcome finish(ChildProcess process) {
        return process.awaitExit(Programs.PATIENCE).assertSuccess();
    }
}
