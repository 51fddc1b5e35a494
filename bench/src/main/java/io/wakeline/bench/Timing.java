package io.wakeline.bench;

import java.util.Optional;

/** The elapsed time of one run, and what its process used where that is known. */
record Timing(double seconds, Optional<Usage> usage) {
    record Usage(double cpuSeconds, double peakMegabytes) {}

    static Timing of(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return new Timing((System.nanoTime() - start) / 1e9, Optional.empty());
    }
}
