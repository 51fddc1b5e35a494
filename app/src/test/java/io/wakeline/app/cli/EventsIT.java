package io.wakeline.app.cli;

import static io.wakeline.app.cli.Failures.assertFailed;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.OffsetDateTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EventsIT extends ShopScenario {
    @BeforeEach
    void defineTwoGroups() {
        wakeline.define(withBillingGroup(definition("table: public.customer")));
    }

    @Test
    void baselinesPausesResumesAndErrorsAreListedOldestFirst() {
        runOnce();
        wakeline.succeed("pause", "sales");
        wakeline.succeed("resume", "sales");
        destination.execute("ALTER TABLE customer ADD CONSTRAINT few_customers CHECK (id < 4)");
        source.execute("INSERT INTO customer VALUES (4, 'Di')");
        assertFailed(wakeline.run("run", "--once"));

        JsonNode events = wakeline.succeed("events", "--json").json().path("events");

        assertThat(String.join("\n", each(events, "message")))
                .containsPattern("(?is)baseline.*pause.*resume.*few_customers");
        assertThat(each(events, "time").stream().map(OffsetDateTime::parse).toList())
                .isSorted();
        assertThat(elements(events))
                .filteredOn(event -> event.path("level").asText().equals("error"))
                .anyMatch(event -> event.path("group").asText().equals("sales"));
    }

    @Test
    void aTargetNarrowsTheListWhileAServiceRuns() {
        startCaughtUp();

        JsonNode events =
                wakeline.succeed("events", "sales/customer", "--json").json().path("events");

        assertThat(each(events, "subscription")).contains("customer");
        assertThat(each(events, "group")).doesNotContain("billing");
        assertThat(wakeline.succeed("events", "billing").stdout())
                .contains("invoice")
                .doesNotContain("customer");
    }
}
