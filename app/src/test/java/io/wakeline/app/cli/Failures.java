package io.wakeline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.wakeline.testkit.Outcome;
import io.wakeline.testkit.PostgresServer;

/** What every failure owes the user: the right exit status, and words instead of a stack trace. */
final class Failures {
    private Failures() {}

    /** A wrong call or definition. */
    static Outcome assertRefused(Outcome outcome) {
        return assertExplained(outcome.assertExit(2));
    }

    /** Work that was tried and did not succeed. */
    static Outcome assertFailed(Outcome outcome) {
        return assertExplained(outcome.assertExit(1));
    }

    private static Outcome assertExplained(Outcome outcome) {
        assertThat(outcome.output())
                .isNotBlank()
                .doesNotContainPattern("(?m)^\\s+at \\S+\\(")
                .doesNotContain("Exception", "Internal error", PostgresServer.PASSWORD);
        return outcome;
    }
}
