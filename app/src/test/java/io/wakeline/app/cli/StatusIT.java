package io.wakeline.app.cli;

import static io.wakeline.app.cli.Failures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.wakeline.testkit.ChildProcess;
import io.wakeline.testkit.Running;
import io.wakeline.testkit.Status;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StatusIT extends ShopScenario {
    @BeforeEach
    void defineTwoGroups() {
        wakeline.define(withBillingGroup(definition("table: public.customer", "table: public.visit")));
    }

    @Test
    void itGivesStatesPositionsAndCountsAndKeepsThemAfterTheServiceStops() {
        Running service = startCaughtUp();
        source.execute(
                "INSERT INTO customer VALUES (4, 'Di'), (5, 'Ed'), (6, 'Flo')",
                "UPDATE customer SET name = upper(name) WHERE id < 3",
                "DELETE FROM customer WHERE id = 3");
        wakeline.awaitCaughtUp();

        Status live = wakeline.status();
        assertThat(live.running()).isTrue();
        assertThat(live.source("shop").path("position").asText()).matches("[0-9A-F]+/[0-9A-F]+");
        assertThat(List.of(
                        live.source("shop").path("retained_bytes"),
                        live.source("shop").path("staged_bytes"),
                        live.group("sales").path("lag_seconds")))
                .allMatch(figure -> figure.isNumber() && figure.asDouble() >= 0);
        assertThat(List.of(live.state("sales"), live.state("sales", "customer")))
                .containsOnly("active");
        assertThat(live.subscription("sales", "customer").path("error").isNull())
                .isTrue();
        assertCounts(live);

        service.terminate().assertSuccess();
        assertCounts(wakeline.status());
    }

    @Test
    void aTargetNarrowsTheReport() {
        wakeline.succeed("save");

        assertThat(wakeline.succeed("status").stdout()).contains("sales", "customer", "visit", "billing", "invoice");
        assertThat(wakeline.succeed("status", "billing").stdout())
                .contains("invoice")
                .doesNotContain("customer");
        assertThat(wakeline.succeed("status", "sales/visit", "--json")
                        .json()
                        .path("groups")
                        .findValuesAsText("name"))
                .containsExactly("sales", "visit");
    }

    @Test
    void watchKeepsReporting() {
        wakeline.succeed("save");
        ChildProcess watch = wakeline.start("status", "--watch");
        eventually(() -> assertThat(watch.stdout()).contains("sales").doesNotContain("paused"));

        wakeline.succeed("pause", "sales");

        eventually(() -> assertThat(watch.stdout()).contains("paused"));
    }

    @Test
    void everyCommandRefusesAnUnknownTargetByName() {
        wakeline.succeed("save");

        for (String call : List.of(
                "status typo",
                "events typo",
                "wait typo",
                "pause typo",
                "resume typo",
                "baseline sales/typo",
                "drop sales/typo --yes")) {
            assertThat(assertRefused(wakeline.run(call.split(" "))).stderr())
                    .as(call)
                    .contains("typo");
        }
    }

    private static void assertCounts(Status status) {
        JsonNode customer = status.subscription("sales", "customer");

        assertThat(Stream.of("baseline_rows", "inserts", "updates", "deletes", "rejected")
                        .map(field -> field + "=" + customer.path(field)))
                .containsExactly("baseline_rows=3", "inserts=3", "updates=2", "deletes=1", "rejected=0");
    }
}
