package io.wakeline.app.cli;

import static io.wakeline.app.cli.Failures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** A save that would lose rows needs {@code --yes}; one that would undo another's change needs {@code --force}. */
class SaveSafeguardsIT extends ShopScenario {
    @Test
    void aChangeThatEmptiesALoadedTableIsShownByPlanAndNeedsYes() {
        loadCustomersThenPointTheFileAtProspects();

        assertThat(wakeline.succeed("plan", "--json").json().path("destroys").toString())
                .contains("people");
        assertThat(assertRefused(wakeline.run("save", "--force")).output()).contains("people", "--yes");
        assertThat(destination.rows("people")).isEqualTo(source.rows("customer"));

        wakeline.succeed("run", "--once", "--yes");
        assertThat(destination.rows("people")).isEqualTo(source.rows("prospect"));
    }

    @Test
    void withoutYesRunWarnsAndRunsTheSavedDefinitions() {
        loadCustomersThenPointTheFileAtProspects();
        source.execute("INSERT INTO customer VALUES (4, 'Di')");

        assertThat(runOnce().stderr()).contains("--yes");
        assertThat(destination.rows("people")).isEqualTo(source.rows("customer"));
    }

    @Test
    void aFileThatIsBehindTheSavedDefinitionsShowsTheDifferenceAndNeedsForce() {
        saveThenDropInvoices();

        assertThat(assertRefused(wakeline.run("save", "--yes")).output()).contains("invoice", "export", "--force");
        assertThat(savedSubscriptions()).containsExactly("customer");

        wakeline.succeed("save", "--force");
        assertThat(savedSubscriptions()).containsExactlyInAnyOrder("customer", "invoice");
    }

    @Test
    void withoutForceRunWarnsAndRunsTheSavedDefinitions() {
        saveThenDropInvoices();

        assertThat(runOnce().stderr()).contains("--force");
        assertReplicated("customer");
        assertThat(destination.count("invoice")).isZero();
    }

    @Test
    void exportTakesOverAChangeMadeByOtherMeans() {
        saveThenDropInvoices();

        wakeline.define(wakeline.succeed("export").stdout());
        wakeline.succeed("save");

        assertThat(savedSubscriptions()).containsExactly("customer");
    }

    @Test
    void aNewFileMayReplaceAGroupAndTheOlderFileIsThenStopped() {
        String definition = definition("table: public.customer");
        wakeline.define(withGroupKey(definition, "baseline_parallelism: 2"));
        wakeline.write("newer.yaml", withGroupKey(definition, "baseline_parallelism: 3"));
        wakeline.succeed("save");

        wakeline.succeed("save", "newer.yaml");

        assertThat(assertRefused(wakeline.run("save")).output()).contains("baseline_parallelism", "--force");
        assertThat(wakeline.succeed("export").stdout()).contains("baseline_parallelism: 3");
    }

    private void loadCustomersThenPointTheFileAtProspects() {
        source.execute(
                "CREATE TABLE prospect (id int PRIMARY KEY, name text)", "INSERT INTO prospect VALUES (9, 'Zed')");
        define("table: public.customer, name: people, to: people");
        runOnce();
        define("table: public.prospect, name: people, to: people");
    }

    private void saveThenDropInvoices() {
        define("table: public.customer", "table: public.invoice");
        wakeline.succeed("save");
        wakeline.succeed("drop", "sales/invoice", "--yes");
    }
}
