package io.wakeline.engine.shape;

import static java.util.Objects.requireNonNull;

import io.wakeline.engine.control.Subscription;
import io.wakeline.spi.Finding;
import io.wakeline.spi.Step;
import io.wakeline.spi.destination.Destination;
import io.wakeline.spi.destination.DestinationSession;
import io.wakeline.spi.destination.ExistingTable;
import io.wakeline.spi.destination.GroupKey;
import io.wakeline.spi.destination.SubscriptionState;
import io.wakeline.spi.destination.Target;
import io.wakeline.spi.table.Column;
import io.wakeline.spi.table.Table;
import io.wakeline.spi.table.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What both a plan and a baseline must know of, and do to, a group's destination tables. */
public final class Targets {
    private final GroupKey key;
    private final DestinationSession session;
    private final List<Target> targets;
    private final Map<String, SubscriptionState> states;
    private final Map<TableName, ExistingTable> existing;

    /** {@code states} are by subscription name; one that is missing counts as new. */
    public Targets(
            GroupKey key, DestinationSession session, List<Target> targets, Map<String, SubscriptionState> states) {
        this.key = key;
        this.session = session;
        this.targets = targets;
        this.states = states;
        this.existing =
                session.tables().describe(targets.stream().map(Target::name).toList());
    }

    public static Target target(Subscription subscription, Table table, Destination destination) {
        List<String> columns = table.columns().stream()
                .map(column -> subscription.fold() ? destination.fold(column.name()) : column.name())
                .toList();
        return new Target(subscription.name(), subscription.destination(), table, columns);
    }

    /** Whether Wakeline made the table, or is about to. */
    public boolean isOwn(Target target) {
        SubscriptionState state = states.get(target.subscription());
        return !existing.containsKey(target.name()) || (state != null && state.created());
    }

    public boolean exists(Target target) {
        return existing.containsKey(target.name());
    }

    /** The route into a table that is the user's. */
    public Route route(Target target) {
        ExistingTable table = requireNonNull(existing.get(target.name()));
        return new Route(label(target), CopiedLayout.of(target, table), table);
    }

    public List<Finding> check() {
        List<Finding> findings = new ArrayList<>(session.tables().check(targets));
        boolean readable = findings.stream().noneMatch(Finding::blocks);
        Map<TableName, GroupKey> writers = readable ? session.state().writers() : Map.of();
        for (Target target : targets) {
            findings.addAll(isOwn(target) ? clashes(target) : route(target).findings());
            SubscriptionState state = states.get(target.subscription());
            if (!readable || !exists(target) || (state != null && state.phase() != SubscriptionState.Phase.NEW)) {
                continue;
            }
            GroupKey writer = writers.getOrDefault(target.name(), key);
            if (state == null && !writer.equals(key)) {
                findings.add(Finding.error(
                        label(target),
                        "the destination table " + target.name() + " is written by the group " + writer.group()
                                + (writer.source().equals(key.source()) ? "." : " of another source."),
                        "Choose another table with `to` or `to_schema`, or drop that subscription first."));
            } else if (session.tables().hasRows(target.name())) {
                findings.add(Finding.error(
                        label(target),
                        "the destination table " + target.name() + " has rows that Wakeline did not load.",
                        "Empty or drop it, or choose another table with `to` or `to_schema`."));
            }
        }
        return findings;
    }

    private List<Finding> clashes(Target target) {
        List<Finding> findings = new ArrayList<>();
        List<Column> columns = target.source().columns();
        Map<String, String> taken = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            String first =
                    taken.putIfAbsent(target.columns().get(i), columns.get(i).name());
            if (first != null) {
                findings.add(Finding.error(
                        label(target),
                        "the columns " + first + " and " + columns.get(i).name() + " would both be "
                                + target.columns().get(i) + " at the destination.",
                        "Set `fold_identifiers: false`, or give `sync` the option --keep-case."));
            }
        }
        return findings;
    }

    /** The steps that make the missing tables, and the types that Wakeline's own tables need. */
    public List<Step> steps() {
        List<Step> steps = new ArrayList<>(session.tables()
                .prerequisites(targets.stream().filter(this::isOwn).toList()));
        for (Target target : targets) {
            if (!exists(target)) {
                List<String> statements = new ArrayList<>(session.tables().create(target));
                SubscriptionState state = SubscriptionState.fresh(
                        target.subscription(),
                        target.name(),
                        true,
                        CopiedLayout.of(target).json());
                statements.addAll(session.state().recordCreated(key, state));
                steps.add(Step.of("Create " + target.name(), statements));
            }
        }
        return steps;
    }

    public String label(Target target) {
        return key.group() + "/" + target.subscription();
    }
}
