package io.wakeline.engine.service;

import static java.util.Objects.requireNonNull;

import io.wakeline.engine.baseline.TableLoad;
import io.wakeline.engine.control.ControlStore;
import io.wakeline.engine.control.DataFolder;
import io.wakeline.engine.control.Databases;
import io.wakeline.engine.control.Events;
import io.wakeline.engine.control.Saved;
import io.wakeline.engine.control.Steps;
import io.wakeline.engine.definition.ConnectionDefinition;
import io.wakeline.engine.definition.Draft;
import io.wakeline.engine.group.GroupRunner;
import io.wakeline.engine.plan.Plan;
import io.wakeline.engine.plan.Planner;
import io.wakeline.engine.plan.Removal;
import io.wakeline.engine.plan.Report;
import io.wakeline.engine.plan.SaveOptions;
import io.wakeline.engine.plan.Scripts;
import io.wakeline.engine.plan.Sessions;
import io.wakeline.engine.status.Status;
import io.wakeline.spi.Failure;
import io.wakeline.spi.Finding;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Changes a data folder, and replicates from it if asked to. The caller must hold the folder's lease. Thread-safe. */
public final class Service implements Operations, AutoCloseable {
    private final Workspace workspace;
    private final ControlStore control;
    private final Events events;
    private final boolean once;
    private final @Nullable Replication replication;
    private volatile Saved saved;

    /** What the process is for. */
    public enum Mode {
        /** It carries out one command and replicates nothing. */
        COMMAND,
        /** It replicates until it has caught up. */
        ONCE,
        SERVICE
    }

    public Service(Workspace workspace, Mode mode) {
        this.workspace = workspace;
        this.control = workspace.control();
        this.events = workspace.events();
        this.once = mode == Mode.ONCE;
        this.saved = control.saved();
        this.replication = mode == Mode.COMMAND ? null : new Replication(workspace, once, this::makeRoom);
    }

    /**
     * Saves the draft, if there is one, and starts replicating. Where saving needs a decision, or a database that is out
     * of reach, it warns and runs what is saved, so that a reboot never stops replication.
     *
     * @param ready runs first; commands that it lets in wait until the start is through
     */
    public synchronized void start(@Nullable Draft draft, SaveOptions options, Runnable ready) {
        ready.run();
        if (draft != null) {
            save(draft, options, true);
        }
        if (saved.groups().isEmpty()) {
            throw Failure.refused(
                    "Nothing is saved in " + workspace.folder().root() + " and there is no wakeline.yaml with groups."
                            + " Try `wakeline sync SOURCE_URL DEST_URL`, or `wakeline init` to write a file.");
        }
        Databases databases = workspace.databases(saved.definitions(), Map.of());
        saved.definitions().withoutUnused().connections().keySet().forEach(databases::validate);
        follow();
        saved.groups().keySet().stream()
                .filter(control::isPaused)
                .forEach(group -> events.warning(group, null, "paused. Run `wakeline resume " + group + "` to apply."));
    }

    /** Rows copied by the baselines that are running, and how many they are expected to copy. */
    public record BaselineProgress(long rows, long expectedRows) {}

    /** Empty while no baseline is running. */
    public Optional<BaselineProgress> baselineProgress() {
        List<TableLoad> loads = requireNonNull(replication).loads();
        return loads.isEmpty()
                ? Optional.empty()
                : Optional.of(new BaselineProgress(
                        loads.stream().mapToLong(TableLoad::rows).sum(),
                        loads.stream().mapToLong(TableLoad::expectedRows).sum()));
    }

    /** Waits for the end of a run in {@link Mode#ONCE}. */
    public void finish() {
        new Barrier(requireNonNull(replication), control, workspace.patience())
                .await(() -> groups(null), null, workspace.scope());
    }

    @Override
    public synchronized Report save(DefinitionFile file, SaveOptions options) {
        return save(workspace.draft(file), options, false);
    }

    private Report save(Draft draft, SaveOptions options, boolean starting) {
        Planner planner = new Planner(draft, saved, control, workspace.folder(), options);
        try (Sessions sessions = workspace.sessions(draft, saved)) {
            Plan plan = planner.plan(sessions);
            if (planner.isUnchanged()) {
                control.remember(draft, saved.definitions());
                return plan.report();
            }
            String objection = objection(plan, options);
            boolean canRunSaved = starting && !saved.groups().isEmpty();
            if (objection == null && canRunSaved && !once && sessions.anyUnreachable()) {
                objection = "A database cannot be reached, so the changes cannot be checked.";
            }
            if (objection != null && canRunSaved) {
                events.warning(null, null, objection + "\nRunning the saved definitions instead.");
                return plan.report();
            }
            if (objection != null) {
                throw Failure.refused(objection);
            }
            Steps.require(plan.findings(), Failure.Kind.REFUSED);
            if (starting) {
                plan.briefWarnings().forEach(warning -> events.warning(null, null, warning));
            }
            // A service that is starting leaves the set-up to its groups, which keep trying where a command gives up.
            carryOut(plan, draft, sessions, starting ? List.of() : plan.creations());
            return plan.report();
        }
    }

    private static @Nullable String objection(Plan plan, SaveOptions options) {
        if (!plan.overwrites().isEmpty() && !options.force()) {
            return "The saved definitions were changed by other means since these were last saved:\n  "
                    + String.join("\n  ", plan.overwrites())
                    + "\n`wakeline export` prints them so that you can take that over; --force overwrites it.";
        }
        if (!plan.destroys().isEmpty()
                && !options.yes()
                && plan.findings().stream().noneMatch(Finding::blocks)) {
            return "This would empty loaded tables:\n  " + String.join("\n  ", plan.destroys())
                    + "\nAdd --yes to go ahead.";
        }
        return null;
    }

    private void carryOut(Plan plan, @Nullable Draft draft, Sessions sessions, List<Plan.Action> creations) {
        Saved before = saved;
        DataFolder folder = workspace.folder();
        try {
            if (replication != null) {
                replication.stopLosers(plan.next());
            }
            plan.removals().forEach(action -> sessions.run(action, events, workspace.patience()));
            control.persist();
            if (draft != null) {
                draft.passwords().forEach(folder::storePassword);
            }
            // Staging goes first: left behind, it would pass for the start of a later source of the same name.
            before.sources().stream()
                    .filter(source -> !plan.next().sources().contains(source))
                    .forEach(source -> folder.delete(folder.staging(source)));
            control.setUpPending(!creations.isEmpty());
            control.save(plan.next(), draft, plan.baselines());
            saved = plan.next();
            forgetPasswords(before);
            events.info(null, null, draft == null ? "Definitions were dropped." : "Definitions were saved.");
            create(creations, sessions);
        } finally {
            if (replication != null && replication.hasStarted()) {
                follow();
            }
        }
    }

    private void create(List<Plan.Action> creations, Sessions sessions) {
        try {
            creations.forEach(action -> sessions.run(action, events, workspace.patience()));
            control.setUpPending(false);
        } catch (Failure failure) {
            throw new Failure(
                    Failure.Kind.STOPPED,
                    failure.getMessage()
                            + "\nThe definitions are saved. `wakeline save` or `wakeline run` does the rest.",
                    failure);
        }
    }

    private void forgetPasswords(Saved before) {
        for (String name : before.definitions().connections().keySet()) {
            ConnectionDefinition now = saved.definitions().connections().get(name);
            if (now == null || !ConnectionDefinition.secretPath(name).equals(now.passwordFile())) {
                workspace.folder().delete(workspace.folder().secret(name));
            }
        }
    }

    private void follow() {
        if (replication != null) {
            replication.follow(saved);
        }
    }

    @Override
    public Status status(@Nullable String target) {
        if (replication == null || !replication.hasStarted()) {
            return workspace.lastStatus(target);
        }
        return Workspace.narrow(replication.status(), saved, target);
    }

    @Override
    public synchronized void setPaused(String group, boolean paused) {
        saved.group(group);
        if (control.isPaused(group) != paused) {
            control.setPaused(group, paused);
            events.info(group, null, paused ? "paused." : "resumed.");
        }
        if (replication != null && (paused || isStuck(replication, group))) {
            replication.stop(group);
        }
        follow();
    }

    private static boolean isStuck(Replication replication, String group) {
        return replication
                .runner(group)
                .filter(runner -> runner.stopped().isPresent()
                        || runner.troubles().stream()
                                .anyMatch(trouble -> trouble.current().isPresent()))
                .isPresent();
    }

    @Override
    public synchronized void baseline(String target) {
        Map<String, List<String>> selected = saved.select(target);
        control.requestBaselines(selected);
        selected.forEach((group, names) -> {
            events.info(group, target.equals(group) ? null : names.get(0), "a baseline was asked for.");
            if (replication != null && isStuck(replication, group)) {
                replication.stop(group);
            } else if (replication != null) {
                replication.runner(group).ifPresent(GroupRunner::requestsChanged);
            }
        });
        follow();
    }

    /** Under {@code on_staging_full: rebaseline}. */
    private synchronized void makeRoom(String group) {
        if (replication == null || !saved.groups().containsKey(group)) {
            return;
        }
        replication.stop(group);
        control.requestBaselines(saved.select(group));
        events.warning(group, null, "staging is full, so the group gives up its changes and needs a baseline.");
        follow();
    }

    @Override
    public void await(@Nullable String group, @Nullable Duration timeout) {
        if (replication == null) {
            groups(group);
            throw noService(workspace.folder());
        }
        new Barrier(replication, control, null).await(() -> groups(group), timeout, workspace.scope());
    }

    private Set<String> groups(@Nullable String group) {
        return group == null
                ? saved.groups().keySet()
                : Set.of(saved.group(group).key().group());
    }

    private static Failure noService(DataFolder folder) {
        return Failure.stopped("No service runs on " + folder.root() + ". Start one with `wakeline run`.");
    }

    @Override
    public synchronized Report drop(@Nullable String target, @Nullable Path sqlFolder, boolean force) {
        try (Sessions sessions = new Sessions(workspace.databases(saved.definitions(), Map.of()), workspace.scope())) {
            Plan plan = Removal.drop(saved, target, sessions);
            if (saved.groups().isEmpty()) {
                return plan.report();
            }
            if (!plan.findings().isEmpty() && !force) {
                throw Failure.stopped(plan.findings().get(0).text() + "\nNothing was dropped. If that database is gone"
                        + " for good, --force forgets the definitions and leaves whatever is there.");
            }
            if (sqlFolder != null) {
                Scripts.write(plan.removals(), sqlFolder);
            }
            carryOut(sqlFolder == null ? plan : plan.withoutSteps(), null, sessions, List.of());
            return plan.report();
        }
    }

    @Override
    public void close() {
        if (replication != null) {
            replication.close();
        }
    }
}
