package io.wakeline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The tests spoil the destination's rows, so that it shows which tables were copied again. */
class BaselineCommandIT extends ShopScenario {
    @BeforeEach
    void defineTwoTables() {
        define("table: public.customer", "table: public.invoice");
    }

    @Test
    void aRunningServiceCopiesTheNamedSubscriptionAgainAndNoOther() {
        startCaughtUp();
        spoil();

        wakeline.succeed("baseline", "sales/customer");
        wakeline.awaitCaughtUp();

        assertReplicated("customer");
        assertThat(destination.query("SELECT total FROM invoice")).containsOnly("0.00");
    }

    @Test
    void aRequestForAGroupWaitsForTheNextRunAndIsCarriedOutOnce() {
        runOnce();
        spoil();

        wakeline.succeed("baseline", "sales");
        assertThat(wakeline.status().state("sales")).isEqualTo("baseline_required");
        runOnce();
        assertReplicated("customer", "invoice");

        spoil();
        runOnce();
        assertThat(destination.query("SELECT name FROM customer")).containsOnly("spoilt");
    }

    private void spoil() {
        destination.execute("UPDATE customer SET name = 'spoilt'", "UPDATE invoice SET total = 0");
    }
}
