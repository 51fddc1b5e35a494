package io.wakeline.engine.plan;

import static java.util.Objects.requireNonNull;

import io.wakeline.engine.control.Saved;
import io.wakeline.engine.control.Subscription;
import io.wakeline.engine.definition.ConnectionDefinition;
import io.wakeline.engine.definition.Definitions;
import io.wakeline.engine.definition.Draft;
import io.wakeline.engine.definition.GroupDefinition;
import io.wakeline.engine.definition.GroupDefinition.Entry;
import io.wakeline.engine.shape.CopiedLayout;
import io.wakeline.engine.shape.References;
import io.wakeline.engine.shape.Targets;
import io.wakeline.engine.shape.Typing;
import io.wakeline.spi.Failure;
import io.wakeline.spi.Finding;
import io.wakeline.spi.Step;
import io.wakeline.spi.destination.DestinationSession;
import io.wakeline.spi.destination.GroupKey;
import io.wakeline.spi.destination.GroupState;
import io.wakeline.spi.destination.SubscriptionState;
import io.wakeline.spi.destination.Target;
import io.wakeline.spi.source.Catalog;
import io.wakeline.spi.table.Table;
import io.wakeline.spi.table.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans one group: its subscriptions, and what its destination needs for them. */
final class GroupPlanner {
    private final String name;
    private final GroupDefinition group;
    private final Draft draft;
    private final Definitions merged;
    private final Saved saved;
    private final Saved.@Nullable Group before;
    private final SaveOptions options;
    private final Sessions sessions;
    private final Notes notes;

    /** The group as it will be saved. */
    record Result(GroupDefinition definition, Saved.Group group) {}

    GroupPlanner(String name, Draft draft, Saved saved, SaveOptions options, Sessions sessions, Notes notes) {
        this.name = name;
        this.draft = draft;
        this.merged = draft.definitions().over(saved.definitions());
        this.group = merged.group(name);
        this.saved = saved;
        this.before = saved.groups().get(name);
        this.options = options;
        this.sessions = sessions;
        this.notes = notes;
    }

    /**
     * Empty if a database could not be read.
     *
     * @param selected is told the source tables, even if the destination cannot be read
     */
    Optional<Result> plan(Consumer<List<TableName>> selected) {
        if (before != null && !keepsItsEnds()) {
            return Optional.empty();
        }
        Optional<String> instance = notes.attempt(() -> destination().instance());
        return notes.attempt(() -> {
                    boolean same = instance.equals(Optional.of(source().instance()));
                    if (same && !source().canBeOwnDestination()) {
                        throw Failure.refused(
                                name + ": this source cannot be its own destination. Name another database.");
                    }
                    Selection selection =
                            new Selection(group, source().tables(), same ? destinations() : Set.of(), this::place);
                    notes.findings.addAll(selection.findings());
                    selected.accept(selection.picks().stream()
                            .map(Selection.Pick::table)
                            .toList());
                    if (selection.picks().isEmpty()
                            && selection.findings().stream().noneMatch(Finding::blocks)) {
                        error(name, "no table is left to replicate.", "Check its patterns and `except`.");
                    }
                    return instance.map(known -> plan(selection.picks(), same));
                })
                .flatMap(result -> result);
    }

    private Catalog source() {
        return sessions.source(group.source());
    }

    private DestinationSession destination() {
        return sessions.destination(group.destination());
    }

    private Typing typing() {
        return new Typing(
                sessions.databases().destination(group.destination()),
                merged.connection(group.destination()).typeMap());
    }

    private Set<TableName> destinations() {
        return before == null
                ? Set.of()
                : before.subscriptions().stream().map(Subscription::destination).collect(Collectors.toSet());
    }

    private String place(Entry entry) {
        return draft.places().getOrDefault(entry, name);
    }

    private boolean keepsItsEnds() {
        GroupDefinition old = saved.definitions().group(name);
        if (old.source().equals(group.source()) && old.destination().equals(group.destination())) {
            boolean stays = Objects.equals(
                    saved.definitions().connection(old.destination()).stateSchema(),
                    merged.connection(old.destination()).stateSchema());
            if (!stays) {
                error(name, "`state_schema` is fixed while a group keeps its progress there.", "Drop the group first.");
            }
            return stays;
        }
        error(
                name,
                "a group's source and destination are fixed once saved, and this one has " + old.source() + " and "
                        + old.destination() + ".",
                "Use another name for the group, or run `wakeline drop " + name + " --yes` first.");
        return false;
    }

    private Result plan(List<Selection.Pick> picks, boolean sameDatabase) {
        GroupKey key = before != null ? before.key() : new GroupKey(source().identity(), name);
        List<Subscription> old = before == null ? List.of() : before.subscriptions();
        Map<TableName, Table> tables =
                source().describe(picks.stream().map(Selection.Pick::table).toList());
        DestinationSession session = destination();
        Typing typing = typing();
        typing.unused(tables.values())
                .forEach(type -> notes.findings.add(Finding.warning(
                        name, "no column has the type " + type + " of `type_map`.", "Spell it as the source does.")));
        List<Naming.Named> named = new Naming(
                        group, merged.connection(group.destination()).foldIdentifiers(), old)
                .name(
                        picks.stream()
                                .filter(pick -> tables.containsKey(pick.table()))
                                .toList(),
                        typing.destination()::fold,
                        table -> session.tables()
                                .defaultSchema(requireNonNull(tables.get(table)).dialect(), table.schema()));
        List<Subscription> wanted = settle(named);
        Set<String> wantedNames = wanted.stream().map(Subscription::name).collect(Collectors.toSet());
        List<Subscription> missing =
                old.stream().filter(it -> !wantedNames.contains(it.name())).toList();
        List<Subscription> all = new ArrayList<>(wanted);
        List<Entry> entries = new ArrayList<>(group.entries());
        if (!options.prune()) {
            all.addAll(missing);
            missing.forEach(it -> entries.add(Naming.entryFor(it)));
            missing.forEach(it -> notes.findings.add(Finding.warning(
                    name + "/" + it.name(), "it is saved but not listed here, and is kept.", "--prune drops it.")));
        }
        if (distinct(all, missing, sameDatabase)) {
            List<Target> targets = wanted.stream()
                    .map(it -> typing.target(it, requireNonNull(tables.get(it.source())), session.tables()))
                    .toList();
            provide(key, targets, wanted, all);
        }
        return new Result(group.withEntries(entries), new Saved.Group(key, all));
    }

    /** A saved subscription keeps its table. A new one takes a table with the source's spelling if only that exists. */
    private List<Subscription> settle(List<Naming.Named> named) {
        Set<TableName> existing = destination()
                .tables()
                .describe(named.stream()
                        .filter(it -> !it.asSpelled().equals(it.subscription().destination()))
                        .flatMap(it ->
                                Stream.of(it.asSpelled(), it.subscription().destination()))
                        .toList())
                .keySet();
        List<Subscription> settled = new ArrayList<>();
        for (Naming.Named it : named) {
            Subscription fresh = it.subscription();
            TableName table = fresh.destination();
            Optional<Subscription> old = Optional.ofNullable(before).flatMap(known -> known.subscription(fresh.name()));
            if (old.isEmpty()) {
                table = existing.contains(it.asSpelled()) && !existing.contains(table) ? it.asSpelled() : table;
            } else {
                TableName fixed = old.get().destination();
                if (!fixed.equals(table) && !fixed.equals(it.asSpelled())) {
                    error(
                            place(it.entry()),
                            "the destination of " + name + "/" + fresh.name() + " is fixed once saved: it is " + fixed
                                    + ", and `to` cannot change it to " + table + ".",
                            "Give the subscription another name, or run `wakeline drop " + name + "/" + fresh.name()
                                    + " --yes` first.");
                }
                table = fixed;
            }
            settled.add(new Subscription(fresh.name(), fresh.source(), table, fresh.fold(), fresh.onLossy()));
        }
        return settled;
    }

    private boolean distinct(List<Subscription> all, List<Subscription> missing, boolean sameDatabase) {
        int known = notes.findings.size();
        Set<TableName> sources = all.stream().map(Subscription::source).collect(Collectors.toSet());
        Map<String, Subscription> byName = new HashMap<>();
        Map<TableName, Subscription> byTable = new HashMap<>();
        Typing typing = typing();
        for (Subscription it : all) {
            Subscription sameName = byName.putIfAbsent(it.name(), it);
            Subscription sameTable = byTable.putIfAbsent(
                    new TableName(
                            typing.identity(it.destination().schema()),
                            typing.identity(it.destination().name())),
                    it);
            if (sameName != null) {
                error(
                        name,
                        "two subscriptions are called " + it.name() + ".",
                        "Remove one, or give it another `name`.");
            } else if (sameTable != null) {
                error(
                        name,
                        sameTable.name() + " and " + it.name() + " would both write the destination table "
                                + it.destination() + ".",
                        missing.contains(it)
                                ? it.name() + " is saved and no longer listed; --prune drops it."
                                : "Give one of them another `to`, or set `fold_identifiers: false` (--keep-case) if"
                                        + " their names differ only in case.");
            } else if (sameDatabase && sources.contains(it.destination())) {
                error(
                        name + "/" + it.name(),
                        "its destination is the source table " + it.destination() + " itself.",
                        "Choose another database, or another table with `to` or `to_schema`.");
            }
        }
        return notes.findings.size() == known;
    }

    private void provide(GroupKey key, List<Target> targets, List<Subscription> wanted, List<Subscription> all) {
        DestinationSession session = destination();
        List<Finding> obstacles = session.tables().check(List.of());
        Optional<GroupState> progress = obstacles.isEmpty() ? session.state().read(key) : Optional.empty();
        requireSameDatabases(key, progress.isPresent() || !obstacles.isEmpty());
        Map<TableName, SubscriptionState> byTable = new HashMap<>();
        progress.ifPresent(known -> known.subscriptions().values().forEach(it -> byTable.put(it.table(), it)));
        Map<String, SubscriptionState> states = new HashMap<>();
        all.forEach(it ->
                Optional.ofNullable(byTable.remove(it.destination())).ifPresent(state -> states.put(it.name(), state)));
        if (before != null) {
            List<String> dropped =
                    byTable.values().stream().map(SubscriptionState::name).toList();
            notes.removals.addAll(Notes.actions(
                    group.destination(),
                    false,
                    dropped.isEmpty() ? List.of() : session.state().forget(key, dropped)));
        }
        List<Target> due = IntStream.range(0, targets.size())
                .filter(i -> needsBaseline(
                        targets.get(i), wanted.get(i), states.get(wanted.get(i).name())))
                .mapToObj(targets::get)
                .toList();
        notes.findings.addAll(session.tables().check(targets));
        Targets toLoad = new Targets(new Saved.Group(key, all), typing(), session, due, states);
        notes.findings.addAll(toLoad.check());
        noteLosses(due, all, states);
        if (obstacles.isEmpty()) {
            List<Step> steps = new ArrayList<>(session.state().prepare(key));
            steps.addAll(toLoad.steps());
            notes.creations.addAll(Notes.actions(group.destination(), false, steps));
        }
    }

    /** A URL may change, as when a server moves, but it must lead to the same data. */
    private void requireSameDatabases(GroupKey key, boolean hasProgress) {
        if (before == null || options.force()) {
            return;
        }
        String remedy = "Use another name for the group, or --force if the database has been replaced.";
        if (urlChanged(group.source()) && !source().identity().equals(key.source())) {
            error(name, "its source is fixed once saved, and the new URL leads to another database.", remedy);
        }
        if (urlChanged(group.destination()) && !hasProgress) {
            error(name, "its destination is fixed once saved, and the new URL leads to another database.", remedy);
        }
    }

    private boolean urlChanged(String connection) {
        return !merged.connection(connection)
                .url()
                .equals(saved.definitions().connection(connection).url());
    }

    private boolean needsBaseline(Target target, Subscription wanted, @Nullable SubscriptionState state) {
        if (state == null || !state.complete()) {
            return true;
        }
        Optional<Subscription> old = Optional.ofNullable(before).flatMap(known -> known.subscription(wanted.name()));
        boolean renamesColumns = old.filter(it -> it.fold() != wanted.fold()).isPresent()
                && state.created()
                && !CopiedLayout.parse(state.layout()).destinations().equals(target.columns());
        boolean changed = !state.name().equals(wanted.name())
                || old.filter(it -> !it.source().equals(wanted.source())).isPresent()
                || renamesColumns
                || (state.created() && isRetyped(target, wanted));
        if (changed) {
            notes.baselines.computeIfAbsent(name, group -> new ArrayList<>()).add(wanted.name());
        }
        return changed;
    }

    private boolean isRetyped(Target target, Subscription wanted) {
        ConnectionDefinition old = saved.definitions().connections().get(group.destination());
        Typing now = typing();
        return old != null
                && !old.typeMap().equals(now.typeMap())
                && !new Typing(now.destination(), old.typeMap())
                        .target(wanted, target.source(), destination().tables())
                        .equals(target);
    }

    private void noteLosses(List<Target> due, List<Subscription> all, Map<String, SubscriptionState> states) {
        References references = new References(destination()
                .tables()
                .describe(all.stream().map(Subscription::destination).toList())
                .values());
        Set<TableName> direct = due.stream().map(Target::name).collect(Collectors.toSet());
        Set<TableName> emptied = references.withLinked(direct);
        notes.attempt(() -> references.waves(emptied));
        for (Subscription it : all) {
            SubscriptionState state = states.get(it.name());
            if (state != null && state.complete() && emptied.contains(it.destination())) {
                notes.destroys.add(name + "/" + it.name() + ": " + it.destination() + " is emptied for a new baseline"
                        + (direct.contains(it.destination())
                                ? "."
                                : ", as foreign keys tie it to a table that needs one."));
            }
        }
    }

    private void error(String subject, String problem, String remedy) {
        notes.findings.add(Finding.error(subject, problem, remedy));
    }
}
