package io.wakeline.app.cli;

import static io.wakeline.app.cli.Failures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.wakeline.testkit.PostgresDatabase;
import io.wakeline.testkit.Wakeline;
import java.util.List;

/** Follows the advice of {@code check}, as an administrator would. */
final class Remedies {
    private Remedies() {}

    /** The errors that {@code check} finds. Each must give the value seen, the value needed and SQL. */
    static List<JsonNode> findErrors(Wakeline wakeline) {
        JsonNode report = assertRefused(wakeline.run("check", "--json")).json();
        List<JsonNode> errors = ShopScenario.elements(report.path("findings")).stream()
                .filter(finding -> finding.path("severity").asText().equals("error"))
                .toList();

        assertThat(errors).isNotEmpty().allSatisfy(error -> {
            assertThat(error.path("problem").textValue()).isNotBlank();
            assertThat(error.path("seen").textValue()).isNotBlank();
            assertThat(error.path("needed").textValue())
                    .isNotBlank()
                    .isNotEqualTo(error.path("seen").textValue());
            assertThat(error.path("sql")).isNotEmpty();
        });
        return errors;
    }

    static void mend(List<JsonNode> errors, PostgresDatabase database) {
        errors.forEach(error -> error.path("sql").forEach(statement -> database.execute(statement.asText())));
    }
}
