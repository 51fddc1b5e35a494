package io.wakeline.engine.shape;

import static java.util.Objects.requireNonNull;

import io.wakeline.engine.control.Saved;
import io.wakeline.engine.definition.OnLossy;
import io.wakeline.spi.Finding;
import io.wakeline.spi.Step;
import io.wakeline.spi.destination.DestinationSession;
import io.wakeline.spi.destination.ExistingTable;
import io.wakeline.spi.destination.GroupKey;
import io.wakeline.spi.destination.SubscriptionState;
import io.wakeline.spi.destination.Target;
import io.wakeline.spi.table.Column;
import io.wakeline.spi.table.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What both a plan and a baseline must know of, and do to, a group's destination tables. */
public final class Targets {
    private final Saved.Group group;
    private final Typing typing;
    private final GroupKey key;
    private final DestinationSession session;
    private final List<Target> targets;
    private final Map<String, SubscriptionState> states;
    private final Map<TableName, ExistingTable> existing;

    /** {@code states} are by subscription name; one that is missing counts as new. */
    public Targets(
            Saved.Group group,
            Typing typing,
            DestinationSession session,
            List<Target> targets,
            Map<String, SubscriptionState> states) {
        this.group = group;
        this.typing = typing;
        this.key = group.key();
        this.session = session;
        this.targets = targets;
        this.states = states;
        this.existing =
                session.tables().describe(targets.stream().map(Target::name).toList());
    }

    /** Whether Wakeline made the table, or is about to. */
    public boolean isOwn(Target target) {
        SubscriptionState state = states.get(target.subscription());
        return !existing.containsKey(target.name()) || (state != null && state.created());
    }

    public boolean exists(Target target) {
        return existing.containsKey(target.name());
    }

    /** The route into the user's table as it is, or into Wakeline's own as it will be. */
    public Route route(Target target) {
        OnLossy onLossy =
                group.subscription(target.subscription()).orElseThrow().onLossy();
        if (isOwn(target)) {
            ExistingTable planned =
                    new ExistingTable(target.name(), target.slots(), List.of(List.of()), List.of(), false, false);
            return new Route(label(target), CopiedLayout.of(target), planned, onLossy);
        }
        ExistingTable table = requireNonNull(existing.get(target.name()));
        return new Route(label(target), CopiedLayout.of(target, table), table, onLossy);
    }

    public List<Finding> check() {
        List<Finding> findings = new ArrayList<>(session.tables().check(targets));
        boolean readable = findings.stream().noneMatch(Finding::blocks);
        Map<TableName, GroupKey> writers = readable ? session.state().writers() : Map.of();
        for (Target target : targets) {
            List<Finding> clashes = isOwn(target) ? clashes(target) : List.of();
            findings.addAll(clashes.isEmpty() ? route(target).findings() : clashes);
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

    /** The warnings of columns that cannot hold every value of their source. */
    public List<Finding> losses() {
        return targets.stream()
                .flatMap(target -> route(target).findings().stream())
                .filter(Finding::lossy)
                .toList();
    }

    private List<Finding> clashes(Target target) {
        List<Finding> findings = new ArrayList<>();
        List<Column> columns = target.source().columns();
        Map<String, String> taken = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            String first = taken.putIfAbsent(
                    typing.identity(target.slots().get(i).name()),
                    columns.get(i).name());
            if (first != null) {
                findings.add(Finding.error(
                        label(target),
                        "the columns " + first + " and " + columns.get(i).name() + " would both be "
                                + target.columns().get(i) + " at the destination.",
                        typing.destination().ignoresCase()
                                ? "The destination ignores letter case, so rename one or leave the table out."
                                : "Set `fold_identifiers: false`, or give `sync` the option --keep-case."));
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
                SubscriptionState state = SubscriptionState.fresh(
                        target.subscription(),
                        target.name(),
                        true,
                        CopiedLayout.of(target).json());
                // Where DDL commits, a crash may then leave a record without its table, which is made again.
                List<String> statements = new ArrayList<>(session.state().recordCreated(key, state));
                statements.addAll(session.tables().create(target));
                steps.add(Step.of("Create " + target.name(), statements));
            }
        }
        return steps;
    }

    public String label(Target target) {
        return key.group() + "/" + target.subscription();
    }
}
