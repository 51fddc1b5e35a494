package io.wakeline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.wakeline.testkit.ChildProcess;
import io.wakeline.testkit.Status;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PauseIT extends ShopScenario {
    @BeforeEach
    void defineTwoGroups() {
        wakeline.define(withBillingGroup(definition("table: public.customer")));
    }

    @Test
    void aPauseStopsOneGroupsApplyWhileCaptureGoesOnAndResumeLosesNothing() {
        startCaughtUp();

        wakeline.succeed("pause", "sales");
        source.transaction("INSERT INTO customer VALUES (4, 'Di')", "INSERT INTO invoice VALUES (3, 1)");
        String position = source.currentPosition();

        awaitReplicated("invoice");
        eventually(() -> assertThat(source.slotsHavePassed(position)).isTrue());
        assertThat(wakeline.status().state("sales")).isEqualTo("paused");
        assertThat(destination.count("customer")).isEqualTo(3);

        wakeline.succeed("resume", "sales");
        awaitReplicated("customer");
    }

    @Test
    void aPauseMadeWithNoServiceHoldsInTheNextAndAskingTwiceIsNoError() {
        runOnce();
        wakeline.succeed("pause", "sales");
        wakeline.succeed("pause", "sales");
        source.transaction("INSERT INTO customer VALUES (4, 'Di')", "INSERT INTO invoice VALUES (3, 1)");

        ChildProcess service = wakeline.start("run");
        awaitReplicated("invoice");
        assertThat(wakeline.status().state("sales")).isEqualTo("paused");
        service.terminate().assertSuccess();
        assertThat(destination.count("customer")).isEqualTo(3);

        wakeline.succeed("resume", "sales");
        wakeline.succeed("resume", "sales");
        runOnce();
        assertReplicated("customer");
    }

    @Test
    void resumeRetriesAGroupThatStoppedOnAnError() {
        startCaughtUp();
        destination.execute("ALTER TABLE customer ADD CONSTRAINT few_customers CHECK (id < 4)");
        source.execute("INSERT INTO customer VALUES (4, 'Di')");
        Status stopped = wakeline.awaitStatus(
                "the group stops", status -> status.state("sales").equals("error"));
        assertThat(stopped.group("sales").toString()).contains("few_customers");

        destination.execute("ALTER TABLE customer DROP CONSTRAINT few_customers");
        wakeline.succeed("resume", "sales");
        wakeline.awaitCaughtUp();

        assertReplicated("customer");
    }
}
