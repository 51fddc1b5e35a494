package io.wakeline.engine.capture;

import io.wakeline.engine.control.Events;
import io.wakeline.engine.control.Steps;
import io.wakeline.spi.Scope;
import io.wakeline.spi.Step;
import io.wakeline.spi.source.Catalog;
import io.wakeline.spi.table.TableName;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;

/** Runs a source's set-up steps for one thread at a time, since each plans them from what it finds. */
public final class SetUp {
    private final ReentrantLock turn = new ReentrantLock();
    private final Events events;

    SetUp(Events events) {
        this.events = events;
    }

    /** Has these tables captured from now on. */
    public void prepare(Catalog catalog, Collection<TableName> tables, Scope scope) {
        inTurn(scope, () -> run(catalog, catalog.setup().prepare(tables)));
    }

    void startAfresh(Catalog catalog, Scope scope) {
        inTurn(scope, () -> {
            run(catalog, catalog.setup().abandonLog());
            run(catalog, catalog.setup().prepare(List.of()));
        });
    }

    /** Does nothing if it is someone else's turn. */
    void repair(Catalog catalog) {
        if (turn.tryLock()) {
            try {
                run(catalog, catalog.setup().repairs());
            } finally {
                turn.unlock();
            }
        }
    }

    private void inTurn(Scope scope, Runnable work) {
        while (!turn.tryLock()) {
            scope.awaitCancel(Duration.ofMillis(10));
            scope.check();
        }
        try {
            work.run();
        } finally {
            turn.unlock();
        }
    }

    private void run(Catalog catalog, List<Step> steps) {
        steps.forEach(step -> Steps.run(catalog, step, events));
    }
}
