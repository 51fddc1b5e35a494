package io.wakeline.engine.baseline;

import static java.util.Objects.requireNonNull;

import io.wakeline.engine.shape.References;
import io.wakeline.engine.shape.Route;
import io.wakeline.engine.support.Task;
import io.wakeline.spi.Failure;
import io.wakeline.spi.Scope;
import io.wakeline.spi.destination.Counts;
import io.wakeline.spi.destination.DestinationSession;
import io.wakeline.spi.destination.Mapping;
import io.wakeline.spi.destination.Target;
import io.wakeline.spi.row.RowSink;
import io.wakeline.spi.source.Catalog;
import io.wakeline.spi.source.Drift;
import io.wakeline.spi.source.Snapshot;
import io.wakeline.spi.table.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Moves a baseline's rows: workers take chunks from a queue, and whoever commits a table's last one finishes it. */
final class Copy {
    private static final int PROGRESS_STEP = 4096;
    /** Chunks in one transaction. Fewer commits mean fewer stalls, and more mean that a refused row is heard of later. */
    private static final int MOST_CHUNKS = 8;

    private final Baseline.Setting setting;
    private final Catalog catalog;
    private final Snapshot snapshot;
    private final Map<TableName, String> fingerprints;
    private final List<@Nullable DestinationSession> sessions = new ArrayList<>();
    private final AtomicReference<@Nullable Failure> failure = new AtomicReference<>();

    /** Chunks of one table that go in as one statement. */
    private record Piece(TableLoad load, List<String> chunks) {}

    /** Pieces that go in as one transaction. */
    private record Unit(List<Piece> pieces) {}

    /** The first worker uses {@code session}; the others open their own. */
    Copy(
            Baseline.Setting setting,
            Catalog catalog,
            Snapshot snapshot,
            DestinationSession session,
            Map<TableName, String> fingerprints) {
        this.setting = setting;
        this.catalog = catalog;
        this.snapshot = snapshot;
        this.fingerprints = fingerprints;
        sessions.add(session);
        sessions.addAll(Collections.nCopies(snapshot.readers().size() - 1, null));
    }

    /** DDL at the source during a copy can make it fail in any way, and is a reason to start again. */
    void unlessDrifted(List<Target> targets, Runnable work) {
        try {
            work.run();
        } catch (Failure failed) {
            if (!failed.retryable() && failed.kind() != Failure.Kind.CANCELLED) {
                targets.forEach(this::requireUnchanged);
            }
            throw failed;
        }
    }

    /** After a rewrite or TRUNCATE an older snapshot sees no rows, and gives no sign of it. */
    private void requireUnchanged(Target target) {
        TableName name = target.source().name();
        String now;
        synchronized (catalog) {
            now = catalog.fingerprints(List.of(name)).get(name);
        }
        String before = requireNonNull(fingerprints.get(name));
        if (now == null
                || !setting.capture().source().drift(before, now, List.of()).equals(Drift.NONE)) {
            throw new Failure(
                    Failure.Kind.TRANSIENT,
                    name + " was altered, truncated or rewritten at the source during its copy.");
        }
    }

    void run(List<TableLoad> loads, References references, Scope scope) {
        Map<TableName, TableLoad> byName = new LinkedHashMap<>();
        loads.forEach(load -> byName.put(load.target().name(), load));
        List<References.Wave> waves = references.waves(byName.keySet());
        try {
            for (int i = 0; i < waves.size(); i++) {
                References.Wave wave = waves.get(i);
                List<TableLoad> members = wave.tables().stream()
                        .map(name -> requireNonNull(byName.get(name)))
                        .toList();
                runWave(units(members, wave.together(), references), i == waves.size() - 1, scope);
            }
        } finally {
            sessions.stream().skip(1).filter(Objects::nonNull).forEach(DestinationSession::close);
        }
    }

    /** A worker takes one of these queues and empties it. A table's queue is listed once for each worker it may have. */
    private Queue<Queue<Unit>> units(List<TableLoad> loads, boolean together, References references) {
        Queue<Queue<Unit>> queues = new ConcurrentLinkedQueue<>();
        if (together) {
            Unit all = new Unit(
                    loads.stream().map(load -> new Piece(load, load.chunks())).toList());
            queues.add(new ConcurrentLinkedQueue<>(List.of(all)));
            return queues;
        }
        int workers = setting.definition().parallelismPerTable();
        for (TableLoad load : loads) {
            TableName name = load.target().name();
            List<String> chunks = load.chunks();
            // A row may refer to any other row of its table, and that is checked at the end of the statement.
            boolean whole = references.parentsOf(name).stream()
                    .anyMatch(key -> key.parent().equals(name));
            int size = whole || isLoadedWhole(load)
                    ? chunks.size()
                    : Math.max(1, Math.min(MOST_CHUNKS, chunks.size() / workers / 2));
            Queue<Unit> units = new ConcurrentLinkedQueue<>();
            for (int from = 0; from < chunks.size(); from += size) {
                units.add(new Unit(List.of(
                        new Piece(load, chunks.subList(from, Math.min(chunks.size(), from + size))))));
            }
            queues.addAll(Collections.nCopies(Math.min(workers, units.size()), units));
        }
        return queues;
    }

    /** A large table that only one worker may write gains nothing from being split. */
    private boolean isLoadedWhole(TableLoad load) {
        return load.state().created()
                && load.chunks().size() > 1
                && setting.definition().parallelismPerTable() == 1;
    }

    private void runWave(Queue<Queue<Unit>> units, boolean last, Scope scope) {
        int count = Math.min(sessions.size(), units.size());
        List<Task> workers = IntStream.range(0, count)
                .mapToObj(worker ->
                        Task.start("baseline " + setting.group(), scope, own -> work(worker, units, last, scope)))
                .toList();
        if (last) {
            snapshot.readers().stream().skip(count).forEach(Snapshot.Reader::close);
        }
        workers.forEach(Task::join);
        Failure first = failure.get();
        if (first != null) {
            throw first;
        }
    }

    private void work(int worker, Queue<Queue<Unit>> queues, boolean lastWave, Scope scope) {
        Snapshot.Reader reader = snapshot.readers().get(worker);
        try {
            for (Queue<Unit> units = queues.poll(); units != null && failure.get() == null; ) {
                Unit unit = units.poll();
                if (unit == null) {
                    units = queues.poll();
                    continue;
                }
                DestinationSession session = sessions.get(worker);
                if (session == null) {
                    session = setting.typing().destination().open(scope);
                    sessions.set(worker, session);
                }
                List<TableLoad> complete = copy(unit, reader, session);
                if (lastWave && units.isEmpty() && queues.isEmpty()) {
                    // The snapshot holds back vacuum at the source, and building indexes can take long.
                    reader.close();
                }
                for (TableLoad load : complete) {
                    finish(load, session);
                }
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            failure.compareAndSet(null, Failure.of(e));
            DestinationSession session = sessions.get(worker);
            if (session != null) {
                session.close();
            }
            reader.close();
        }
    }

    /** Returns the tables that now have all their rows. */
    private List<TableLoad> copy(Unit unit, Snapshot.Reader reader, DestinationSession session) {
        List<Long> counts = new ArrayList<>();
        for (Piece piece : unit.pieces()) {
            explaining(piece.load(), () -> counts.add(copy(piece, reader, session)));
        }
        explaining(unit.pieces().get(0).load(), () -> setting.claim().commit(session));
        List<TableLoad> complete = new ArrayList<>();
        for (int i = 0; i < counts.size(); i++) {
            Piece piece = unit.pieces().get(i);
            if (piece.load().committed(piece.chunks().size(), counts.get(i))) {
                complete.add(piece.load());
            }
        }
        return complete;
    }

    private long copy(Piece piece, Snapshot.Reader reader, DestinationSession session) {
        TableLoad load = piece.load();
        Route route = load.route();
        load.start();
        long[] read = {0};
        Runnable replaced = load.lossy()::incrementAndGet;
        Consumer<RowSink> rows = sink -> {
            for (String chunk : piece.chunks()) {
                reader.read(load.target().source(), chunk, load.encoding(), row -> {
                    sink.accept(route.convert(row, replaced));
                    if (++read[0] % PROGRESS_STEP == 0) {
                        load.add(PROGRESS_STEP);
                    }
                });
            }
        };
        Mapping mapping = route.mapping(load.encoding());
        long taken = isLoadedWhole(load)
                ? session.writer().loadWhole(mapping, rows)
                : session.writer().load(mapping, rows);
        load.add(read[0] % PROGRESS_STEP);
        if (taken != read[0]) {
            throw new Failure(
                    Failure.Kind.DATA,
                    "the destination kept " + taken + " of " + read[0] + " rows. A trigger there dropped the others.");
        }
        return taken;
    }

    private void finish(TableLoad load, DestinationSession session) {
        Target target = load.target();
        requireUnchanged(target);
        explaining(load, () -> {
            List<String> warnings = load.state().created() ? session.tables().index(target) : List.of();
            session.state().put(setting.claim().key(), load.state().withBaselineRows(load.rows()));
            session.state()
                    .add(
                            setting.claim().key(),
                            Map.of(
                                    target.subscription(),
                                    new Counts(0, 0, 0, load.lossy().get())));
            setting.claim().commit(session);
            warnings.forEach(warning -> setting.events().warning(setting.group(), target.subscription(), warning));
        });
        load.finish();
        setting.events()
                .info(
                        setting.group(),
                        target.subscription(),
                        String.format(
                                Locale.ROOT,
                                "baseline copied %,d rows in %.1f s.",
                                load.rows(),
                                load.elapsed().toMillis() / 1000.0));
    }

    private void explaining(TableLoad load, Runnable work) {
        try {
            work.run();
        } catch (Failure failed) {
            if (failed.kind() != Failure.Kind.DATA) {
                throw failed;
            }
            throw new Failure(
                    failed.kind(),
                    load.route().label() + ": the baseline of " + load.target().name() + " stopped: "
                            + failed.getMessage() + " Once that is mended, run `wakeline resume " + setting.group()
                            + "`.",
                    failed);
        }
    }
}
