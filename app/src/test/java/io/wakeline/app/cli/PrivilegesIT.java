package io.wakeline.app.cli;

import static io.wakeline.app.cli.Failures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.wakeline.testkit.PostgresDatabase;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Both connections use ordinary roles, which start with just what they need and then lose some of it. */
class PrivilegesIT extends ShopScenario {
    private static final String PASSWORD = "plover-2208";

    private String reader;
    private String writer;

    enum Missing {
        REPLICATION(true, "ALTER ROLE {role} NOREPLICATION"),
        CREATE_IN_THE_SOURCE(true, "REVOKE CREATE ON DATABASE {database} FROM {role}"),
        USAGE_OF_A_SOURCE_SCHEMA(true, "REVOKE USAGE ON SCHEMA stock FROM {role}"),
        SELECT(true, "REVOKE SELECT ON customer FROM {role}"),
        OWNERSHIP(true, "ALTER TABLE visit OWNER TO postgres; GRANT SELECT ON visit TO {role}"),
        CREATE_IN_THE_DESTINATION(false, "REVOKE CREATE ON DATABASE {database} FROM {role}"),
        CREATE_IN_A_DESTINATION_SCHEMA(false, "REVOKE CREATE ON SCHEMA public FROM PUBLIC, {role}");

        private final boolean atSource;
        private final String revocation;

        Missing(boolean atSource, String revocation) {
            this.atSource = atSource;
            this.revocation = revocation;
        }
    }

    @BeforeEach
    void useOrdinaryRoles() {
        reader = createRole("REPLICATION", PASSWORD);
        writer = createRole("", PASSWORD);
        source.execute(
                "CREATE SCHEMA stock",
                "CREATE TABLE stock.item (id int PRIMARY KEY)",
                "INSERT INTO stock.item VALUES (1)",
                "GRANT CREATE ON DATABASE " + source.name() + " TO " + reader,
                "GRANT USAGE ON SCHEMA stock TO " + reader,
                "ALTER TABLE stock.item OWNER TO " + reader,
                "ALTER TABLE customer OWNER TO " + reader,
                "ALTER TABLE visit OWNER TO " + reader);
        destination.execute(
                "GRANT CREATE ON DATABASE " + destination.name() + " TO " + writer,
                "GRANT CREATE ON SCHEMA public TO " + writer);
        wakeline.define(definition("table: public.customer", "table: public.visit", "table: stock.item")
                .replace(source.url(), source.url(reader, PASSWORD))
                .replace(destination.url(), destination.url(writer, PASSWORD)));
    }

    @ParameterizedTest
    @EnumSource
    void theSqlThatCheckGivesForAMissingPrivilegeMendsIt(Missing missing) {
        revoke(missing);

        List<JsonNode> errors = Remedies.findErrors(wakeline);
        assertThat(errors).noneMatch(error -> error.path("restart").asBoolean());
        Remedies.mend(errors, missing.atSource ? source : destination);
        runOnce();

        assertReplicated("customer", "visit", "stock.item");
        assertNoSuperuser();
    }

    @Test
    void aRoleWithNoPrivilegesIsRefusedAndOneRoundOfSqlLetsItReplicateAndCleanUp() {
        Stream.of(Missing.values()).filter(missing -> missing.atSource).forEach(this::revoke);
        List<List<String>> before = footprints();

        assertThat(assertRefused(wakeline.run("save")).stderr()).contains("seen:", "needed:", "REPLICATION");
        assertThat(footprints()).isEqualTo(before);

        Remedies.mend(Remedies.findErrors(wakeline), source);
        runOnce();
        source.execute("UPDATE visit SET page = '/cart'", "DELETE FROM customer WHERE id = 2");
        runOnce();
        assertReplicated("customer", "visit", "stock.item");

        wakeline.succeed("drop", "--yes");
        assertThat(footprint(source)).isEqualTo(before.get(0));
        assertNoSuperuser();
    }

    private void revoke(Missing missing) {
        PostgresDatabase database = missing.atSource ? source : destination;
        database.execute(missing.revocation
                .replace("{role}", missing.atSource ? reader : writer)
                .replace("{database}", database.name()));
    }

    /** Joining the superuser's role would mend any finding, and is no fit advice. */
    private void assertNoSuperuser() {
        for (String role : List.of(reader, writer)) {
            assertThat(source.queryValue("SELECT pg_has_role('" + role + "', 'postgres', 'MEMBER')"))
                    .as("%s has the superuser's rights", role)
                    .isEqualTo("f");
        }
    }
}
