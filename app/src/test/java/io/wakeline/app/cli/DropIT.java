package io.wakeline.app.cli;

import static io.wakeline.app.cli.Failures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DropIT extends ShopScenario {
    private List<String> untouchedSource;

    @BeforeEach
    void defineTwoGroups() {
        untouchedSource = footprint(source);
        wakeline.define(withBillingGroup(definition("table: public.customer", "table: public.visit")));
    }

    @Test
    void itNeedsYesAndThenRemovesAllThatWakelineMadeButTheReplicatedTables() {
        runOnce();
        List<List<String>> before = footprints();

        assertThat(assertRefused(wakeline.run("drop")).stderr()).contains("--yes");
        assertThat(footprints()).isEqualTo(before);

        wakeline.succeed("drop", "--yes");
        assertOnlyTheReplicatedTablesAreLeft();
        assertThat(wakeline.run("export").stdout()).doesNotContain("sales", "billing");
    }

    @Test
    void itWorksWhileAServiceHoldsTheSlot() {
        startCaughtUp();

        wakeline.succeed("drop", "--yes");

        assertOnlyTheReplicatedTablesAreLeft();
    }

    @Test
    void droppingASubscriptionOrAGroupLeavesTheRestStreaming() {
        startCaughtUp();

        wakeline.succeed("drop", "sales/visit", "--yes");
        wakeline.succeed("drop", "billing", "--yes");
        source.transaction("DELETE FROM visit", "DELETE FROM invoice", "INSERT INTO customer VALUES (4, 'Di')");
        wakeline.awaitCaughtUp();

        assertReplicated("customer");
        assertThat(List.of(destination.count("visit"), destination.count("invoice")))
                .containsOnly(2L);
        assertThat(source.query("SELECT tablename FROM pg_publication_tables")).containsExactly("customer");
        assertThat(footprint(source)).containsAll(untouchedSource);
    }

    @Test
    void withSqlItForgetsTheDefinitionsAndLeavesTheServersToAnAdministrator() {
        runOnce();
        List<List<String>> before = footprints();

        wakeline.succeed("drop", "--sql", "scripts");
        assertThat(footprints()).isEqualTo(before);
        assertThat(wakeline.run("export").stdout()).doesNotContain("sales", "billing");

        runScript(source, "scripts/shop.sql");
        runScript(destination, "scripts/reports.sql");
        assertOnlyTheReplicatedTablesAreLeft();
    }

    @Test
    void anIdentityThatTheOwnerChoseIsKept() {
        source.execute("ALTER TABLE visit REPLICA IDENTITY FULL");
        List<String> before = footprint(source);
        wakeline.succeed("save");

        wakeline.succeed("drop", "--yes");

        assertThat(footprint(source)).isEqualTo(before);
    }

    private void assertOnlyTheReplicatedTablesAreLeft() {
        assertThat(footprint(source)).isEqualTo(untouchedSource);
        assertThat(footprint(destination)).noneMatch(item -> item.contains("wakeline"));
        assertReplicated("customer", "visit", "invoice");
    }
}
