package io.wakeline.bench;

import io.wakeline.testkit.PostgresDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The method. In each run Wakeline and the peer get a new destination database each, and do the very same job one
 * after the other, taking turns to go first. A destination that differs from the source fails the benchmark.
 */
final class Race {
    private final Servers servers;
    private final Contestant.Factory wakeline;
    private final Consumer<String> progress;

    Race(Servers servers, Contestant.Factory wakeline, Consumer<String> progress) {
        this.servers = servers;
        this.wakeline = wakeline;
        this.progress = progress;
    }

    Result run(Workload workload, int runs) {
        progress.accept(workload.name() + ": " + workload.description());
        try (PostgresDatabase source = servers.source().createDatabase()) {
            load(workload, source);
            List<Result.Run> finished = new ArrayList<>();
            for (int number = 1; number <= runs; number++) {
                Result.Run run = runOnce(workload, source, number % 2 == 1);
                progress.accept("  run " + number + ": " + Report.line(run));
                finished.add(run);
                reset(workload, source);
            }
            return new Result(workload, finished);
        }
    }

    private static void load(Workload workload, PostgresDatabase source) {
        workload.tables().forEach(table -> source.execute(table.createStatement()));
        workload.fill(source);
        workload.tables().forEach(table -> table.keyStatement().ifPresent(source::execute));
        if (workload.backlog().isPresent()) {
            source.execute(Table.FINISH_LINE.createStatement());
            Table.FINISH_LINE.keyStatement().ifPresent(source::execute);
        }
        // Sets the hint bits, which the first reader would otherwise pay for.
        source.execute("VACUUM ANALYZE");
    }

    private Result.Run runOnce(Workload workload, PostgresDatabase source, boolean peerFirst) {
        try (Lane peer = new Lane(workload.peerName(), workload::peer, source);
                Lane ours = new Lane("Wakeline", wakeline, source)) {
            List<Lane> order = peerFirst ? List.of(peer, ours) : List.of(ours, peer);
            workload.backlog().ifPresent(backlog -> {
                order.forEach(Lane::baseline);
                backlog.write(source);
                // A synchronous commit: it flushes the log, and only flushed log can be decoded.
                source.execute("INSERT INTO " + Table.FINISH_LINE.name() + " VALUES (1)");
            });
            Finish first = order.get(0).run(workload);
            Finish second = order.get(1).run(workload);

            // The source is read last, because reading new rows can write log that the contestants would have to skip.
            List<String> expected = checksums(workload, source);
            first.verify(expected);
            second.verify(expected);
            return peerFirst
                    ? new Result.Run(first.timing(), second.timing(), true)
                    : new Result.Run(second.timing(), first.timing(), false);
        }
    }

    private static void reset(Workload workload, PostgresDatabase source) {
        source.dropSlots();
        source.publications().forEach(name -> source.execute("DROP PUBLICATION \"" + name + "\""));
        workload.backlog().ifPresent(backlog -> {
            backlog.reset(source);
            source.execute("TRUNCATE " + Table.FINISH_LINE.name(), "VACUUM");
        });
    }

    private static List<String> checksums(Workload workload, PostgresDatabase database) {
        return workload.tables().stream().map(table -> table.checksum(database)).toList();
    }

    private record Finish(String contestant, Timing timing, List<String> checksums) {
        void verify(List<String> expected) {
            if (!checksums.equals(expected)) {
                throw new AssertionError("The destination of " + contestant
                        + " differs from the source.\n  source:      " + expected + "\n  destination: " + checksums);
            }
        }
    }

    /** A contestant with its own destination database. */
    private final class Lane implements AutoCloseable {
        private final String name;
        private final PostgresDatabase destination = servers.destination().createDatabase();
        private final Contestant contestant;
        private boolean closed;

        Lane(String name, Contestant.Factory factory, PostgresDatabase source) {
            this.name = name;
            this.contestant = factory.create(source, destination);
        }

        void baseline() {
            contestant.baseline();
            // Autovacuum would do this at a moment of its own choosing.
            destination.execute("VACUUM ANALYZE");
        }

        Finish run(Workload workload) {
            servers.checkpoint();
            Timing timing = contestant.run();
            Finish finish = new Finish(name, timing, checksums(workload, destination));
            // At once, so that nothing of this contestant's is running or being vacuumed during the other's turn.
            close();
            return finish;
        }

        @Override
        public void close() {
            if (!closed) {
                closed = true;
                contestant.close();
                destination.close();
            }
        }
    }
}
