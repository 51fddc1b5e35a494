package io.wakeline.app.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import io.wakeline.testkit.Definition;
import io.wakeline.testkit.PostgresServer;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The keys that change how values and progress are stored at a destination, and how it is reached. */
class ConnectionOptionsIT extends PostgresPair {
    private static final String TABLE = "CREATE TABLE t (id bigint PRIMARY KEY, price numeric, flag smallint)";

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"null; none", "nearest; 1.01"})
    void aValueThatDoesNotFitIsReplacedAndCountedInBothPhases(String policy, String replacement) {
        source.execute(TABLE, "INSERT INTO t VALUES (1, 1.005, 0), (2, 2.5, 1)");
        wakeline.define(mapped(Map.of("numeric", "numeric(5, 2)", "smallint", "bool"))
                .groupKey(GROUP, "defaults", Map.of("on_lossy_value", policy)));
        assertThat(wakeline.succeed("check").stdout()).contains("price (numeric as numeric(5,2))");
        replicate();
        source.execute("INSERT INTO t VALUES (3, 1.005, 1)");
        replicate();

        assertThat(destination.query("SELECT id, coalesce(price::text, 'none'), flag::text FROM t ORDER BY id"))
                .containsExactly("1|" + replacement + "|false", "2|2.50|true", "3|" + replacement + "|true");
        assertThat(wakeline.status()
                        .subscription(GROUP, "t")
                        .get("lossy_values")
                        .asLong())
                .isEqualTo(2);
    }

    @Test
    void aKeyIsNeverReplaced() {
        source.execute(TABLE, "INSERT INTO t VALUES (70000, 1, 1)");
        wakeline.define(
                mapped(Map.of("bigint", "smallint")).groupKey(GROUP, "defaults", Map.of("on_lossy_value", "nearest")));

        assertThat(replicateUntilError()).contains("id = 70000", "smallint");
        assertThat(destination.count("t")).isZero();
    }

    @Test
    void aNewTypeMapEmptiesALoadedTableOnlyWithConsent() {
        source.execute(TABLE, "INSERT INTO t VALUES (1, 1.50, 1)");
        baseline("t");
        wakeline.define(mapped(Map.of("numeric", "text")));

        assertThat(wakeline.run("save").assertExit(2).stderr()).contains("--yes");
        wakeline.succeed("run", "--once", "--yes");
        assertThat(destination.query("SELECT pg_typeof(price), price FROM t")).containsExactly("text|1.50");
    }

    @Test
    void aTypeMapHoldsNothingButTypes() {
        source.execute(TABLE);
        wakeline.define(mapped(Map.of("numeric", "int, extra int")));

        assertThat(wakeline.run("save").assertExit(2).stderr()).contains("no type int, extra int");
    }

    @Test
    void progressLivesInTheChosenSchemaAndStaysThere() {
        source.execute(TABLE, "INSERT INTO t VALUES (1, 1, 1)");
        wakeline.define(definition("t").connectionKey(DESTINATION, "state_schema", "Book Keeping"));
        replicate();

        assertCopied("t");
        assertThat(destination.query("SELECT DISTINCT schemaname FROM pg_tables WHERE tablename LIKE 'wakeline%'"))
                .containsExactly("Book Keeping");
        subscribe("t");
        assertThat(wakeline.run("save").assertExit(2).stderr()).contains("state_schema");
    }

    @Test
    void aServerIsTrustedOnlyWithItsCertificate() {
        source = closeAfterTest(PostgresServer.create()).createDatabase();
        source.execute(
                "COPY (SELECT WHERE false) TO PROGRAM 'umask 077; openssl req -new -x509 -nodes -days 2 -subj /CN=test"
                        + " -addext subjectAltName=IP:127.0.0.1 -out server.crt -keyout server.key 2>/dev/null'",
                "ALTER SYSTEM SET ssl = on",
                "SELECT pg_reload_conf()",
                TABLE,
                "INSERT INTO t VALUES (1, 1, 1)");
        await("the server offers TLS").until(() -> source.queryValue("SHOW ssl").equals("on"));
        Path certificate = wakeline.write("root.crt", source.queryValue("SELECT pg_read_file('server.crt')"));
        String url = source.url() + "?sslmode=verify-full&sslrootcert=";

        wakeline.define(definition("t").connection(SOURCE, url + certificate.resolveSibling("absent.crt")));
        assertThat(wakeline.run("save").assertExit(2).stderr()).contains("absent.crt");

        wakeline.define(definition("t").connection(SOURCE, url + certificate));
        startStreaming();
        source.execute("INSERT INTO t SELECT n, n, 1 FROM generate_series(2, 20000) n");
        wakeline.awaitCaughtUp();
        assertCopied("t");
        assertThat(source.query("SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)"
                        + " WHERE application_name = 'wakeline'"))
                .containsExactly("t");
    }

    private Definition mapped(Map<String, String> types) {
        return definition("t").connectionKey(DESTINATION, "type_map", types);
    }
}
