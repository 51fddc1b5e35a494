package io.wakeline.app.cli;

import static io.wakeline.app.cli.Failures.assertFailed;
import static org.assertj.core.api.Assertions.assertThat;

import io.wakeline.testkit.ChildProcess;
import io.wakeline.testkit.Session;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WaitIT extends ShopScenario {
    /** Longer than a test lets any command run, so a call that ends at all has not waited for it. */
    private static final String FOR_EVER = "3600";

    @BeforeEach
    void defineTwoGroups() {
        wakeline.define(withBillingGroup(definition("table: public.customer")));
    }

    @Test
    void itReturnsOnlyOnceTheDestinationHasEveryEarlierCommitAndFailsAtItsTimeout() {
        startCaughtUp();
        ChildProcess waiting;
        try (Session blocker = destination.begin()) {
            blocker.execute("LOCK TABLE customer IN EXCLUSIVE MODE");
            source.execute("INSERT INTO customer VALUES (4, 'Di')");
            waiting = wakeline.start("wait", "sales");

            assertThat(assertFailed(wakeline.run("wait", "--timeout", "1")).stderr())
                    .contains("sales");
            wakeline.succeed("wait", "billing");
            assertThat(waiting.isAlive()).isTrue();
        }

        waiting.awaitExit().assertSuccess();
        assertReplicated("customer");
    }

    @Test
    void itFailsAtOnceWhenNoServiceRuns() {
        wakeline.succeed("save");

        assertThat(assertFailed(wakeline.run("wait", "--timeout", FOR_EVER)).stderr())
                .contains("wakeline run");
    }

    @Test
    void itFailsAtOnceForAPausedGroup() {
        startCaughtUp();
        wakeline.succeed("pause", "sales");

        assertThat(assertFailed(wakeline.run("wait", "sales", "--timeout", FOR_EVER))
                        .stderr())
                .contains("paused");
    }

    @Test
    void itFailsAtOnceWithTheCauseForAGroupStoppedOnAnError() {
        startCaughtUp();
        destination.execute("ALTER TABLE customer ADD CONSTRAINT few_customers CHECK (id < 4)");
        source.execute("INSERT INTO customer VALUES (4, 'Di')");

        assertThat(assertFailed(wakeline.run("wait", "--timeout", FOR_EVER)).stderr())
                .contains("few_customers");
    }
}
