package io.wakeline.engine.apply;

import io.wakeline.engine.shape.Route;
import io.wakeline.engine.staging.FrameReader;
import io.wakeline.spi.Failure;
import io.wakeline.spi.destination.Counts;
import io.wakeline.spi.destination.Mapping;
import io.wakeline.spi.destination.Search;
import io.wakeline.spi.destination.Write;
import io.wakeline.spi.row.Encoding;
import io.wakeline.spi.row.Row;
import io.wakeline.spi.source.Commit;
import io.wakeline.spi.source.Layout;
import io.wakeline.spi.source.Position;
import io.wakeline.spi.table.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a run of whole source transactions into writes. It is used for one attempt. */
final class Window implements FrameReader.Listener {
    /** From the quickest to the most literal. */
    enum Order {
        /** Net changes, except to tables where the order can be seen. */
        FOLDED,
        /** Source order, with neighbouring inserts or deletes in one statement. */
        RUNS,
        /** One statement for each change. */
        SINGLE
    }

    private static final Track[] NONE = {};

    private final Routes routes;
    private final Order order;
    private final Writes writes;
    private final long after;
    private final long upTo;
    private final int mostTransactions;
    private final IdentityHashMap<Layout, Track[]> tracks = new IdentityHashMap<>();
    private final Map<Mapping, Fold> foldsByMapping = new HashMap<>();
    private final Map<String, Tally> tallies = new LinkedHashMap<>();
    /** Tables whose rows this transaction has updated or deleted, where that can set off a cascade. */
    private final Set<TableName> cascading = new HashSet<>();

    private final Cascading unlogged = new Cascading(new CascadedTables());

    private int transactions;
    private long ordinal;
    private boolean skipping;
    private @Nullable Position end;

    /** One subscription's part in this window. */
    private static final class Tally implements Runnable {
        private long inserts;
        private long updates;
        private long deletes;
        private long lossy;
        /** The one track whose fold may hold changes. */
        private @Nullable Track folding;

        /** A value was replaced. */
        @Override
        public void run() {
            lossy++;
        }
    }

    /** One subscription, for rows of one layout. */
    private final class Track {
        private final Lane lane;
        private final Route route;
        private final Mapping mapping;
        private final Fold fold;
        private final boolean folds;
        private final boolean identified;
        private final boolean vanished;
        private final @Nullable Failure obstacle;
        private @Nullable Tally tally;

        Track(Lane lane, Layout layout) {
            this.lane = lane;
            this.route = lane.route();
            this.mapping = route.mapping(layout.encoding());
            // The partitions of a table share a fold, so that changes which alternate between them still fold.
            this.fold = foldsByMapping.computeIfAbsent(
                    mapping,
                    key -> route.key().isEmpty()
                            ? new KeylessFold(key, !route.hasOwnColumns())
                            : new KeyedFold(key, !route.hasOwnColumns()));
            this.folds = order == Order.FOLDED && !routes.keepsOrder(route);
            this.vanished = !layout.partId().isEmpty() && !lane.parts().contains(layout.partId());
            Optional<String> mismatch = route.mismatch(layout);
            this.identified = mismatch.isEmpty() && route.isIdentifiedBy(layout);
            if (mismatch.isEmpty() && layout.encoding() == Encoding.NATIVE && !lane.takesNative()) {
                this.obstacle = Failure.stopped(route.label() + ": a column's type was changed at the destination."
                        + " Change it back, or run `wakeline baseline " + route.label() + "`.");
            } else {
                this.obstacle = mismatch.map(route::changedAtSource).orElse(null);
            }
        }
    }

    /** The window as cascades see it. */
    private final class CascadedTables implements Cascading.Tables {
        @Override
        public List<Lane> ready(Layout layout) {
            List<Track> taking =
                    Stream.of(tracksOf(layout)).filter(Window.this::takes).toList();
            taking.forEach(track -> drain(enter(track, false)));
            return taking.stream().map(track -> track.lane).toList();
        }

        @Override
        public void write(Lane lane, Write write) {
            writes.add(write, lane.route(), Writes.Hits.ANY, transactions, transactions);
        }

        @Override
        public Set<List<String>> find(Search search) {
            return writes.find(search);
        }

        @Override
        public void reload(Layout layout, String reason) {
            Window.this.reload(layout, reason);
        }
    }

    /** It takes the transactions with ordinals above {@code after} and up to {@code upTo}. */
    Window(Routes routes, Order order, Writes writes, long after, long upTo, int mostTransactions) {
        this.routes = routes;
        this.order = order;
        this.writes = writes;
        this.after = after;
        this.upTo = upTo;
        this.mostTransactions = mostTransactions;
    }

    int transactions() {
        return transactions;
    }

    /** The last commit taken, if any was. */
    @Nullable
    Position end() {
        return end;
    }

    /** Has an entry for each subscription that was written to. */
    Map<String, Counts> counts() {
        Map<String, Counts> counts = new LinkedHashMap<>();
        tallies.forEach((name, tally) ->
                counts.put(name, new Counts(tally.inserts, tally.updates, tally.deletes, tally.lossy)));
        return counts;
    }

    /** Sends all that has been gathered. */
    void flush() {
        unlogged.finish();
        tallies.values().forEach(this::drain);
        writes.send();
    }

    @Override
    public boolean begin(long commit) {
        skipping = commit <= after;
        if (skipping) {
            return true;
        }
        if (commit > upTo || transactions == mostTransactions) {
            return false;
        }
        transactions++;
        ordinal = commit;
        cascading.clear();
        return true;
    }

    @Override
    public void commit(Commit commit) {
        if (!skipping) {
            unlogged.finish();
            end = commit.position();
        }
    }

    @Override
    public void insert(Layout layout, Row logged) {
        for (Track track : tracksOf(layout)) {
            if (takes(track)) {
                Tally tally = enter(track, false);
                Row row = convert(track, logged, tally);
                tally.inserts++;
                if (!(track.folds && track.fold.insert(row))) {
                    inOrder(track, tally, new Write.Insert(track.mapping, single(row)), false);
                }
            }
        }
    }

    @Override
    public void update(Layout layout, @Nullable Row old, Row logged) {
        for (Track track : tracksOf(layout)) {
            if (takes(track)) {
                Tally tally = enter(track, true);
                Row before = old == null ? null : convert(track, old, null);
                Row row = convert(track, logged, tally);
                tally.updates++;
                if (!(track.folds && track.fold.update(before, row))) {
                    updateInOrder(track, tally, before, row);
                }
            }
        }
    }

    private void updateInOrder(Track track, Tally tally, @Nullable Row before, Row row) {
        Write inPlace = new Write.Update(track.mapping, single(row));
        if (before == null || (track.fold instanceof KeyedFold keyed && keyed.sameKey(before, row))) {
            inOrder(track, tally, inPlace, false);
        } else {
            boolean mayMiss = mayHaveCascaded(track);
            inOrder(track, tally, new Write.Move(track.mapping, before, row), mayMiss);
            if (mayMiss && !track.route.key().isEmpty()) {
                // Whoever moved the row, it must be at its new key now.
                inOrder(track, tally, inPlace, false);
            }
        }
        cascading.add(track.mapping.table());
    }

    @Override
    public void delete(Layout layout, Row old) {
        for (Track track : tracksOf(layout)) {
            if (takes(track)) {
                // The cascade of a row's delete can come round to that very row.
                boolean circular = unlogged.awaits(layout.tableId());
                Tally tally = enter(track, true);
                Row before = convert(track, old, null);
                tally.deletes++;
                if (circular || !(track.folds && track.fold.delete(before))) {
                    inOrder(
                            track,
                            tally,
                            new Write.Delete(track.mapping, single(before)),
                            circular || mayHaveCascaded(track));
                    cascading.add(track.mapping.table());
                }
            }
        }
    }

    @Override
    public void cascade(Layout parent, Row before, @Nullable Row after) {
        if (!skipping) {
            unlogged.add(parent, before, after);
        }
    }

    @Override
    public void truncate(List<Layout> layouts) {
        List<Track> emptied = layouts.stream()
                .flatMap(layout -> Stream.of(tracksOf(layout)))
                .filter(this::takes)
                .toList();
        if (!emptied.isEmpty()) {
            emptied.forEach(track -> drain(enter(track, false)));
            Write write = new Write.Truncate(
                    emptied.stream().map(track -> track.mapping.table()).toList());
            writes.add(write, emptied.get(0).route, Writes.Hits.ALL, transactions, transactions);
        }
    }

    @Override
    public void reload(Layout layout, String reason) {
        for (Track track : tracksOf(layout)) {
            if (takes(track)) {
                throw track.obstacle != null && !layout.fields().isEmpty()
                        ? fatal(track.obstacle)
                        : new Halt(transactions, transactions, new Halt.Reload(track.lane, reason));
            }
        }
    }

    private Track[] tracksOf(Layout layout) {
        if (skipping) {
            return NONE;
        }
        Track[] found = tracks.get(layout);
        if (found == null) {
            found = routes.lanesOf(layout.tableId()).stream()
                    .map(lane -> new Track(lane, layout))
                    .toArray(Track[]::new);
            tracks.put(layout, found);
        }
        return found;
    }

    private boolean takes(Track track) {
        return ordinal > track.lane.after();
    }

    /** Halts unless the change can be applied, and makes the track its subscription's current one. */
    private Tally enter(Track track, boolean findsRow) {
        if (track.obstacle != null) {
            throw fatal(track.obstacle);
        }
        if (track.vanished) {
            throw new Halt(transactions, transactions, new Halt.Reload(track.lane, "a partition came and went"));
        }
        if (findsRow && !track.identified) {
            throw fatal(track.route.changedAtSource("its log no longer says which row a change is for"));
        }
        if (!track.folds || unlogged.awaits(track.route.tableId())) {
            unlogged.finish();
        }
        Tally tally = track.tally;
        if (tally == null) {
            tally = tallies.computeIfAbsent(track.lane.subscription(), name -> new Tally());
            track.tally = tally;
        }
        if (tally.folding == null || !track.fold.equals(tally.folding.fold)) {
            drain(tally);
            tally.folding = track;
        }
        return tally;
    }

    /** A new row has a tally for its replaced values; an old one has none. */
    private Row convert(Track track, Row row, @Nullable Tally tally) {
        try {
            return tally == null ? track.route.convertOld(row) : track.route.convert(row, tally);
        } catch (Failure misfit) {
            throw fatal(new Failure(
                    Failure.Kind.DATA,
                    track.route.label() + ": " + misfit.getMessage() + " Then run `wakeline resume " + routes.group()
                            + "`."));
        }
    }

    private Halt fatal(Failure failure) {
        return new Halt(transactions, transactions, new Halt.Fatal(failure));
    }

    private void drain(Tally tally) {
        Track track = tally.folding;
        if (track != null && track.folds) {
            track.fold.drain(write -> writes.add(write, track.route, Writes.Hits.ALL, 1, transactions));
        }
    }

    private void inOrder(Track track, Tally tally, Write write, boolean mayMiss) {
        drain(tally);
        Writes.Hits hits = mayMiss ? Writes.Hits.AT_MOST : Writes.Hits.ALL;
        if (order == Order.SINGLE || track.folds || !writes.extend(write, hits, transactions)) {
            writes.add(write, track.route, hits, transactions, transactions);
        }
    }

    /** The source logs what its cascades did, and a destination with the same foreign keys has done that already. */
    private boolean mayHaveCascaded(Track track) {
        return !Collections.disjoint(routes.cascadesInto(track.mapping.table()), cascading);
    }

    private static List<Row> single(Row row) {
        List<Row> rows = new ArrayList<>(1);
        rows.add(row);
        return rows;
    }
}
