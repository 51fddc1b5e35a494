package io.wakeline.engine.control;

import static java.util.stream.Collectors.joining;

import io.wakeline.spi.Failure;
import io.wakeline.spi.Finding;
import io.wakeline.spi.Session;
import io.wakeline.spi.Step;
import java.util.List;

/** Runs set-up steps, and says what it is doing. */
public final class Steps {
    private Steps() {}

    /** A step that stands alone may take a while, so it is announced; the others are many, and quick. */
    public static void run(Session session, Step step, Events events) {
        if (!step.atomic()) {
            events.info(null, null, step.description() + ".");
        }
        try {
            session.run(step);
        } catch (Failure failure) {
            throw failure.about(step.description());
        }
    }

    /** Throws if any finding is an error. */
    public static void require(List<Finding> findings, Failure.Kind kind) {
        List<Finding> errors = findings.stream().filter(Finding::blocks).toList();
        if (!errors.isEmpty()) {
            String more = errors.size() == 1
                    ? ""
                    : "\n" + (errors.size() - 1) + " more " + (errors.size() == 2 ? "problem" : "problems") + ":";
            String rest = errors.stream()
                    .skip(1)
                    .map(finding -> "\n" + finding.text())
                    .collect(joining());
            throw new Failure(kind, errors.get(0).text() + more + rest);
        }
    }
}
