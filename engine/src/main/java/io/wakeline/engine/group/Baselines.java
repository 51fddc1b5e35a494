package io.wakeline.engine.group;

import static java.util.Objects.requireNonNull;

import io.wakeline.engine.apply.Claim;
import io.wakeline.engine.baseline.Baseline;
import io.wakeline.engine.baseline.TableLoad;
import io.wakeline.engine.support.Signal;
import io.wakeline.engine.support.Task;
import io.wakeline.engine.support.Trouble;
import io.wakeline.spi.Failure;
import io.wakeline.spi.Scope;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Starts a group's baselines when they are due, one at a time, and tries them again while its other tables stream. */
final class Baselines implements AutoCloseable {
    private final GroupSetting setting;
    private final Claim claim;
    private final Roster roster;
    private final Trouble trouble;
    private final Signal wake;
    private final Scope scope;
    private volatile @Nullable Baseline running;
    private volatile boolean ended;
    private volatile @Nullable Failure failure;
    private @Nullable Task task;
    private Map<String, String> requests = Map.of();
    private long notBefore = System.nanoTime();

    Baselines(GroupSetting setting, Claim claim, Roster roster, Trouble trouble, Signal wake, Scope scope) {
        this.setting = setting;
        this.claim = claim;
        this.roster = roster;
        this.trouble = trouble;
        this.wake = wake;
        this.scope = scope;
    }

    Optional<Baseline> running() {
        return Optional.ofNullable(running);
    }

    /** Reads the open requests, and takes the subscriptions that they name out of the stream. */
    void takeRequests() {
        requests = setting.control().requests(setting.name());
        roster.withdraw(roster.members().stream()
                .filter(member -> !requests.getOrDefault(
                                member.name(), member.state().request())
                        .equals(member.state().request()))
                .toList());
    }

    /** Collects a baseline that has ended, and starts one that is due. */
    void tend(long keepAfter) {
        if (task != null && ended) {
            collect(task);
        }
        if (task == null && System.nanoTime() - notBefore >= 0) {
            List<Member> due = roster.due();
            if (!due.isEmpty()) {
                roster.withdraw(due);
                start(due, keepAfter);
            }
        }
    }

    private void collect(Task finished) {
        finished.join();
        task = null;
        roster.refresh();
        Failure failed = failure;
        if (failed == null || requireNonNull(running).loads().stream().anyMatch(TableLoad::isDone)) {
            trouble.clear();
        }
        if (failed != null && !failed.retryable()) {
            running = null;
            throw failed;
        }
        if (failed != null) {
            notBefore = System.nanoTime() + trouble.failed(failed).toNanos();
        }
        settle();
        running = null;
    }

    /** Brings into the stream whatever is loaded and not due again. */
    void settle() {
        takeRequests();
        roster.withdraw(roster.due());
        roster.join();
    }

    private void start(List<Member> due, long keepAfter) {
        Baseline baseline = new Baseline(
                new Baseline.Setting(
                        claim,
                        setting.capture(),
                        setting.group(),
                        setting.typing(),
                        setting.control(),
                        setting.events(),
                        setting.definition()),
                due.stream().map(Member::subscription).toList(),
                requests,
                keepAfter);
        if (failure == null) {
            setting.events()
                    .info(
                            setting.name(),
                            due.size() == 1 ? due.get(0).name() : null,
                            "baseline started" + (due.size() == 1 ? "" : " for " + due.size() + " tables")
                                    + ". It waits for transactions that are open at the source.");
        }
        running = baseline;
        ended = false;
        failure = null;
        task = Task.start("baseline " + setting.name(), scope, own -> {
            try {
                baseline.run(own, trouble::suspend);
            } catch (RuntimeException | OutOfMemoryError e) {
                failure = Failure.of(e);
            }
            ended = true;
            wake.raise();
        });
    }

    @Override
    public void close() {
        if (task != null) {
            task.stop();
        }
        running = null;
    }
}
