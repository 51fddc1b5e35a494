package io.wakeline.engine.baseline;

import static java.util.Objects.requireNonNull;

import io.wakeline.engine.apply.Claim;
import io.wakeline.engine.capture.Capture;
import io.wakeline.engine.control.ControlStore;
import io.wakeline.engine.control.Events;
import io.wakeline.engine.control.Saved;
import io.wakeline.engine.control.Steps;
import io.wakeline.engine.control.Subscription;
import io.wakeline.engine.definition.GroupDefinition;
import io.wakeline.engine.shape.CopiedLayout;
import io.wakeline.engine.shape.References;
import io.wakeline.engine.shape.Route;
import io.wakeline.engine.shape.Targets;
import io.wakeline.engine.shape.Typing;
import io.wakeline.spi.Failure;
import io.wakeline.spi.Scope;
import io.wakeline.spi.destination.DestinationSession;
import io.wakeline.spi.destination.DestinationTables;
import io.wakeline.spi.destination.ExistingTable;
import io.wakeline.spi.destination.SubscriptionState;
import io.wakeline.spi.destination.SubscriptionState.Phase;
import io.wakeline.spi.destination.Target;
import io.wakeline.spi.row.Encoding;
import io.wakeline.spi.source.Catalog;
import io.wakeline.spi.source.Snapshot;
import io.wakeline.spi.table.Table;
import io.wakeline.spi.table.TableName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Copies some of a group's tables under one snapshot, beside the apply of its others.
 *
 * <p>Capture is set up first and the snapshot taken second, so every change is in one or the other. Each table that is
 * complete is recorded at the destination with the snapshot's position. One that is not stays {@code LOADING}, and the
 * next baseline starts it again.
 */
public final class Baseline {
    private final Setting setting;
    private final List<Subscription> subscriptions;
    private final Map<String, String> requests;
    private final Map<String, TableLoad> loads = new ConcurrentHashMap<>();
    private volatile long keepAfter;

    /** What a baseline works with. */
    public record Setting(
            Claim claim,
            Capture capture,
            Saved.Group members,
            Typing typing,
            ControlStore control,
            Events events,
            GroupDefinition definition) {
        String group() {
            return claim.key().group();
        }
    }

    /**
     * A baseline that has not started.
     *
     * @param requests the ids of the requests that it serves, by subscription
     * @param keepAfter an ordinal that the source has passed, and staging still holds
     */
    public Baseline(Setting setting, List<Subscription> subscriptions, Map<String, String> requests, long keepAfter) {
        this.setting = setting;
        this.subscriptions = subscriptions;
        this.requests = requests;
        this.keepAfter = keepAfter;
    }

    /** Its tables will need the changes after this ordinal. */
    public long keepAfter() {
        return keepAfter;
    }

    public boolean includes(String subscription) {
        return subscriptions.stream().anyMatch(it -> it.name().equals(subscription));
    }

    public Collection<TableLoad> loads() {
        return loads.values();
    }

    /** Empty until the table's copy is set up. */
    public Optional<TableLoad> load(String subscription) {
        return Optional.ofNullable(loads.get(subscription));
    }

    /** {@code underWay} is told when rows are about to flow. */
    public void run(Scope scope, Runnable underWay) {
        Capture capture = setting.capture();
        List<TableName> names =
                subscriptions.stream().map(Subscription::source).distinct().toList();
        try (Catalog catalog = capture.source().open(scope);
                DestinationSession session = setting.typing().destination().open(scope)) {
            Steps.require(catalog.setup().check(names), Failure.Kind.STOPPED);
            capture.setUp().prepare(catalog, names, scope);
            Map<TableName, String> fingerprints = catalog.fingerprints(names);
            if (!catalog.setup().prepare(names).isEmpty()) {
                // Such as a partition that came just now: the fingerprint would vouch for it, and it is not captured.
                throw new Failure(Failure.Kind.TRANSIENT, "a source table was altered while its capture was set up.");
            }
            capture.awaitTables(scope);
            List<Target> wanted = targets(catalog.describe(names), fingerprints.keySet(), session);
            Map<String, Encoding> encodings = provide(session, wanted);
            int readers = Math.min(
                    setting.definition().parallelism(),
                    setting.typing().destination().mostLoaders());
            try (Snapshot snapshot = capture.source().snapshot(names, readers, scope)) {
                keepAfter = Math.max(keepAfter, snapshot.position().ordinal());
                Copy copy = new Copy(setting, catalog, snapshot, session, fingerprints);
                copy.unlessDrifted(wanted, () -> {
                    References references = ready(session, snapshot, wanted, encodings, fingerprints);
                    underWay.run();
                    copy.run(
                            wanted.stream()
                                    .map(it -> requireNonNull(loads.get(it.subscription())))
                                    .toList(),
                            references,
                            scope);
                });
            }
        }
    }

    private List<Target> targets(
            Map<TableName, Table> tables, Set<TableName> fingerprinted, DestinationSession session) {
        List<Target> targets = new ArrayList<>();
        for (Subscription subscription : subscriptions) {
            Table table = tables.get(subscription.source());
            if (table == null || !fingerprinted.contains(subscription.source())) {
                throw gone(setting.group() + "/" + subscription.name(), subscription.source());
            }
            targets.add(setting.typing().target(subscription, table, session.tables()));
        }
        return targets;
    }

    public static Failure gone(String label, TableName table) {
        return Failure.stopped(label + ": the source table " + table + " was dropped or renamed. Run `wakeline drop "
                + label + " --yes`, or bring the table back and run `wakeline baseline " + label + "`.");
    }

    /** Makes what is missing at the destination, and has capture deliver an encoding that each table can take. */
    private Map<String, Encoding> provide(DestinationSession session, List<Target> wanted) {
        // A chunk from a connection that was lost may still be committing, and this waits for it.
        setting.claim().commit(session);
        Targets targets = new Targets(setting.members(), setting.typing(), session, wanted, states(session));
        Steps.require(targets.check(), Failure.Kind.STOPPED);
        Map<String, Encoding> encodings = new HashMap<>();
        for (Target target : wanted) {
            boolean text = !targets.route(target).takesNative(session.tables())
                    || !target.source().travelsNative();
            encodings.put(target.subscription(), text ? Encoding.TEXT : Encoding.NATIVE);
            setting.control().setNeedsText(setting.group(), target.subscription(), text);
            if (text) {
                setting.capture().useText();
            }
        }
        targets.steps().forEach(step -> Steps.run(session, step, setting.events()));
        session.commit();
        return encodings;
    }

    private Map<String, SubscriptionState> states(DestinationSession session) {
        return session.state()
                .read(setting.claim().key())
                .orElseThrow(() -> Claim.fenced(setting.group()))
                .subscriptions();
    }

    /** Empties the tables, gives Wakeline's own the source's columns, and splits the work. */
    private References ready(
            DestinationSession session,
            Snapshot snapshot,
            List<Target> wanted,
            Map<String, Encoding> encodings,
            Map<TableName, String> fingerprints) {
        DestinationTables tables = session.tables();
        Map<TableName, Target> byName = new LinkedHashMap<>();
        wanted.forEach(target -> byName.put(target.name(), target));
        References references = new References(tables.describe(byName.keySet()).values());
        Map<String, SubscriptionState> states = new HashMap<>(states(session));
        Set<TableName> left = new LinkedHashSet<>(byName.keySet());
        while (!left.isEmpty()) {
            Set<TableName> linked =
                    references.withLinked(List.of(left.iterator().next()));
            left.removeAll(linked);
            empty(
                    session,
                    linked.stream()
                            .map(name -> requireNonNull(byName.get(name)))
                            .toList(),
                    states);
        }
        Map<TableName, ExistingTable> existing = tables.describe(byName.keySet());
        session.commit();
        for (Target target : wanted) {
            String name = target.subscription();
            SubscriptionState state = requireNonNull(states.get(name));
            ExistingTable table = requireNonNull(existing.get(target.name()));
            CopiedLayout layout = state.created() ? CopiedLayout.of(target) : CopiedLayout.of(target, table);
            Route route = new Route(
                    setting.group() + "/" + name,
                    layout,
                    table,
                    setting.members().subscription(name).orElseThrow().onLossy());
            Steps.require(route.findings(), Failure.Kind.STOPPED);
            SubscriptionState result = new SubscriptionState(
                    name,
                    target.name(),
                    state.created(),
                    Phase.LOADED,
                    snapshot.position().ordinal(),
                    requests.getOrDefault(name, ""),
                    layout.json(),
                    requireNonNull(fingerprints.get(target.source().name())),
                    0,
                    state.counts());
            List<String> chunks = snapshot.readers().get(0).chunks(target.source());
            loads.put(name, new TableLoad(target, route, requireNonNull(encodings.get(name)), result, chunks));
        }
        return references;
    }

    private void empty(DestinationSession session, List<Target> linked, Map<String, SubscriptionState> states) {
        DestinationTables tables = session.tables();
        List<Target> filled =
                linked.stream().filter(target -> tables.hasRows(target.name())).toList();
        for (Target target : filled) {
            SubscriptionState state = states.get(target.subscription());
            if (state == null || state.phase() == Phase.NEW) {
                // They came while the snapshot was awaited. The next attempt's checks will say so.
                throw new Failure(Failure.Kind.TRANSIENT, target.name() + " was written to by someone else.");
            }
        }
        if (!filled.isEmpty()) {
            tables.clear(linked.stream().map(Target::name).toList());
        }
        // Where DDL commits, an emptied table must be on record as such before the first is reshaped.
        for (Target target : linked) {
            SubscriptionState before = states.get(target.subscription());
            if (before != null && before.complete()) {
                session.state().put(setting.claim().key(), before.at(Phase.LOADING, 0));
            }
        }
        setting.claim().hold(session);
        for (Target target : linked) {
            SubscriptionState before = states.get(target.subscription());
            boolean created = before != null && before.created();
            if (before != null && created) {
                tables.reshape(target, CopiedLayout.parse(before.layout()).destinations());
            }
            SubscriptionState state = SubscriptionState.fresh(
                            target.subscription(),
                            target.name(),
                            created,
                            CopiedLayout.of(target).json())
                    .at(Phase.LOADING, 0);
            session.state().put(setting.claim().key(), state);
            states.put(target.subscription(), state);
        }
        setting.claim().commit(session);
    }
}
