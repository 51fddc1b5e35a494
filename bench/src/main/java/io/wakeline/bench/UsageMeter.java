package io.wakeline.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one child process's CPU time and peak resident memory from /proc. Without /proc it has no answer. */
final class UsageMeter implements AutoCloseable {
    private static final Pattern PEAK = Pattern.compile("VmHWM:\\s+(\\d+) kB");
    private static final double TICKS_PER_SECOND = 100;

    /** In /proc/self/stat, counted from the field after the program's name: cutime, and then cstime. */
    private static final int CHILDREN_USER_TIME = 13;

    private final ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
    private final AtomicLong peakKilobytes = new AtomicLong();
    private final long ticksBefore = ticksOfEndedChildren();

    /** The kernel keeps the high-water mark, so sampling misses only what grows in the process's last moment. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void watch(long pid) {
        sampler.scheduleAtFixedRate(() -> sample(pid), 0, 50, TimeUnit.MILLISECONDS);
    }

    /** Call it once the process has ended, and before any other child does. */
    Optional<Timing.Usage> usage() {
        if (peakKilobytes.get() == 0) {
            return Optional.empty();
        }
        double cpuSeconds = (ticksOfEndedChildren() - ticksBefore) / TICKS_PER_SECOND;
        return Optional.of(new Timing.Usage(cpuSeconds, peakKilobytes.get() / 1024.0));
    }

    @Override
    public void close() {
        sampler.shutdownNow();
    }

    private void sample(long pid) {
        Matcher peak = PEAK.matcher(read("/proc/" + pid + "/status"));
        if (peak.find()) {
            peakKilobytes.accumulateAndGet(Long.parseLong(peak.group(1)), Math::max);
        }
    }

    private static long ticksOfEndedChildren() {
        String stat = read("/proc/self/stat");
        if (stat.isEmpty()) {
            return 0;
        }
        String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
        return Long.parseLong(fields[CHILDREN_USER_TIME]) + Long.parseLong(fields[CHILDREN_USER_TIME + 1]);
    }

    /** A file of /proc, or nothing where the system has none or the process has gone. */
    static String read(String file) {
        try {
            return Files.readString(Path.of(file));
        } catch (IOException absent) {
            return "";
        }
    }
}
