package io.wakeline.app.cli;

import static io.wakeline.app.cli.Failures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.wakeline.testkit.Outcome;
import io.wakeline.testkit.PostgresDatabase;
import io.wakeline.testkit.PostgresServer;
import io.wakeline.testkit.Running;
import io.wakeline.testkit.SqlFailure;
import io.wakeline.testkit.Wakeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * What the command-line tests start from: a small shop at the source, an empty destination and an empty working
 * folder. Definition files call the two connections {@code shop} and {@code reports}, and the group {@code sales}.
 */
abstract class ShopScenario {
    @RegisterExtension
    final Wakeline wakeline = new Wakeline();

    final PostgresServer server = PostgresServer.shared();
    final PostgresDatabase source = server.createDatabase();
    final PostgresDatabase destination = server.createDatabase();

    private final List<String> roles = new ArrayList<>();

    @BeforeEach
    void openShop() {
        source.execute(
                "CREATE TABLE customer (id int PRIMARY KEY, name text)",
                "CREATE TABLE invoice (id int PRIMARY KEY, total numeric(8, 2))",
                "CREATE TABLE invoice_line (id int PRIMARY KEY, item text)",
                "CREATE TABLE visit (page text)",
                "INSERT INTO customer VALUES (1, 'Ada'), (2, 'Bo'), (3, 'Cy')",
                "INSERT INTO invoice VALUES (1, 9.90), (2, 120)",
                "INSERT INTO invoice_line VALUES (1, 'rope')",
                "INSERT INTO visit VALUES ('/'), ('/')");
    }

    @AfterEach
    void closeShop() {
        wakeline.endAll();
        source.close();
        destination.close();
        roles.forEach(role -> server.maintenanceDatabase().execute("DROP ROLE " + role));
    }

    /** A definition file, each of whose subscriptions is given as the inside of a YAML flow mapping. */
    String definition(String... subscriptions) {
        return """
                version: 1
                connections:
                  shop: %s
                  reports: %s
                groups:
                  sales:
                    source: shop
                    destination: reports
                    subscriptions:
                """.formatted(source.url(), destination.url())
                + Stream.of(subscriptions)
                        .map(keys -> "      - {" + keys + "}\n")
                        .collect(Collectors.joining());
    }

    /** Writes {@code wakeline.yaml}. */
    void define(String... subscriptions) {
        wakeline.define(definition(subscriptions));
    }

    static String withGroupKey(String definition, String line) {
        return definition.replace("    subscriptions:\n", "    " + line + "\n    subscriptions:\n");
    }

    /** Adds the group {@code billing}, between the same databases, to a result of {@link #definition}. */
    static String withBillingGroup(String definition) {
        return definition + """
                  billing:
                    source: shop
                    destination: reports
                    subscriptions:
                      - table: public.invoice
                """;
    }

    /** Saves {@code wakeline.yaml} and brings the destination up to date. */
    Outcome runOnce() {
        return wakeline.succeed("run", "--once");
    }

    /** Starts {@code run} and waits until the destination is up to date. */
    Running startCaughtUp() {
        Running service = wakeline.startService("run");
        wakeline.awaitCaughtUp();
        return service;
    }

    /** Makes a role that can log in, and that lasts as long as the test. */
    String createRole(String attributes, String password) {
        String role = source.name() + "_role_" + roles.size();
        server.maintenanceDatabase()
                .execute("CREATE ROLE " + role + " LOGIN " + attributes + " PASSWORD '" + password + "'");
        roles.add(role);
        return role;
    }

    /** Runs a file of the working folder as an administrator would. */
    void runScript(PostgresDatabase database, String file) {
        String path = wakeline.directory().resolve(file).toString();
        server.runClient("psql", "-X", "-v", "ON_ERROR_STOP=1", "-d", database.name(), "-f", path)
                .assertSuccess();
    }

    void assertReplicated(String... tables) {
        for (String table : tables) {
            assertThat(destination.rows(table)).as(table).isEqualTo(source.rows(table));
        }
    }

    void awaitReplicated(String... tables) {
        eventually(() -> assertReplicated(tables));
    }

    static void eventually(Runnable assertion) {
        await().pollInSameThread()
                .atMost(Duration.ofSeconds(60))
                .ignoreException(SqlFailure.class)
                .untilAsserted(assertion::run);
    }

    /** The destination's tables, without Wakeline's own. Those outside {@code public} have their schema in front. */
    List<String> destinationTables() {
        return destination.query("SELECT relid::regclass FROM pg_stat_user_tables WHERE relname NOT LIKE 'wakeline%'");
    }

    /** The footprint of both databases. */
    List<List<String>> footprints() {
        return List.of(footprint(source), footprint(destination));
    }

    /** Everything in a database that setting up replication could add or alter. */
    static List<String> footprint(PostgresDatabase database) {
        return database.query("""
                SELECT 'schema ' || nspname FROM pg_namespace WHERE nspname !~ '^pg_'
                UNION ALL SELECT format('relation %s, identity %s', oid::regclass, relreplident) FROM pg_class
                    WHERE relnamespace::regnamespace::text !~ '^(pg_|information_schema)'
                UNION ALL SELECT 'publication ' || pubname FROM pg_publication
                UNION ALL SELECT format('published %s.%s', schemaname, tablename) FROM pg_publication_tables
                UNION ALL SELECT 'slot ' || slot_name FROM pg_replication_slots
                    WHERE database = current_database() AND NOT temporary
                ORDER BY 1
                """);
    }

    /** Runs a first command that must be refused with one short message, leaving no trace anywhere. */
    String refusedWithoutTrace(String... arguments) {
        List<List<String>> before = footprints();

        Outcome outcome = assertRefused(wakeline.run(arguments));

        assertThat(outcome.stderr().lines()).as("the lines of the message").hasSizeBetween(1, 10);
        assertThat(footprints()).isEqualTo(before);
        assertThat(wakeline.dataFolder()).doesNotExist();
        return outcome.stderr();
    }

    /** The text of one field in each element of a JSON array. */
    static List<String> each(JsonNode array, String field) {
        return elements(array).stream()
                .map(element -> element.path(field).asText())
                .toList();
    }

    static List<JsonNode> elements(JsonNode array) {
        assertThat(array.isArray()).as("<%s> is an array", array).isTrue();
        List<JsonNode> elements = new ArrayList<>();
        array.forEach(elements::add);
        return elements;
    }

    List<String> savedGroups() {
        return each(wakeline.status().json().path("groups"), "name");
    }

    List<String> savedSubscriptions() {
        return each(wakeline.status().group("sales").path("subscriptions"), "name");
    }
}
