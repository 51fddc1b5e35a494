package io.wakeline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlanIT extends ShopScenario {
    @Test
    void itShowsWhatSaveWouldDoOnBothSidesAndChangesNothing() {
        define("table: public.customer", "table: public.visit");
        List<List<String>> before = footprints();

        String text = wakeline.succeed("plan").stdout();
        JsonNode plan = wakeline.succeed("plan", "--json").json();

        assertThat(text).contains("sales", "customer", "visit");
        assertThat(plan.path("changes")).isNotEmpty();
        assertThat(elements(plan.path("destroys"))).isEmpty();
        assertThat(each(plan.path("steps"), "connection")).containsOnly("shop", "reports");
        assertThat(each(plan.path("steps"), "description")).noneMatch(String::isBlank);
        assertThat(plan.findValues("sql").toString())
                .contains("CREATE PUBLICATION", "REPLICA IDENTITY", "CREATE TABLE");
        assertThat(footprints()).isEqualTo(before);
        assertThat(wakeline.dataFolder()).doesNotExist();
    }

    @Test
    void nothingIsLeftToPlanAfterASave() {
        define("table: public.*");
        wakeline.succeed("save");

        JsonNode plan = wakeline.succeed("plan", "--json").json();

        assertThat(elements(plan.path("changes"))).isEmpty();
        assertThat(elements(plan.path("steps"))).isEmpty();
    }

    @Test
    void anAdministratorCanRunItsScriptsInsteadAndWakelineUsesWhatTheyMade() {
        define("table: public.customer", "table: public.visit");
        List<List<String>> before = footprints();

        wakeline.succeed("plan", "--sql", "scripts");
        assertThat(footprints()).isEqualTo(before);

        runScript(source, "scripts/shop.sql");
        runScript(destination, "scripts/reports.sql");
        List<String> scripted = footprint(source);
        assertThat(source.publications()).hasSize(1);
        assertThat(destinationTables()).containsExactlyInAnyOrder("customer", "visit");

        runOnce();
        source.execute("UPDATE visit SET page = '/cart'", "INSERT INTO customer VALUES (4, 'Di')");
        runOnce();

        assertReplicated("customer", "visit");
        assertThat(footprint(source)).isEqualTo(scripted);
        assertThat(destination.count("pg_constraint WHERE contype = 'p' AND conrelid = 'customer'::regclass"))
                .isOne();
    }
}
