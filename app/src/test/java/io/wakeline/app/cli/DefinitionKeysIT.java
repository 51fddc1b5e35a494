package io.wakeline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.wakeline.testkit.PostgresServer;
import org.junit.jupiter.api.Test;

class DefinitionKeysIT extends ShopScenario {
    @Test
    void aPatternSkipsItsExceptionsAndYieldsToAnEntryThatNamesATable() {
        define("table: public.*, except: [public.visit, '*_line']", "table: customer, name: buyers, to: client");

        runOnce();

        assertThat(savedSubscriptions()).containsExactlyInAnyOrder("invoice", "buyers");
        assertThat(destinationTables()).containsExactlyInAnyOrder("invoice", "client");
        assertThat(destination.rows("client")).isEqualTo(source.rows("customer"));
    }

    @Test
    void tablesKeepTheirSchemaAndClashingSubscriptionsAreNamedWithIt() {
        source.execute(
                "CREATE SCHEMA archive",
                "CREATE TABLE archive.customer (id int PRIMARY KEY)",
                "INSERT INTO archive.customer VALUES (99)");
        define("table: '*.customer'");

        runOnce();

        assertReplicated("public.customer", "archive.customer");
        assertThat(savedSubscriptions()).hasSize(2).doesNotHaveDuplicates().anyMatch(name -> name.contains("archive"));
    }

    @Test
    void defaultsApplyToEveryMemberThatHasNoValueOfItsOwn() {
        wakeline.define(withGroupKey(
                definition("table: public.customer", "table: public.invoice, to_schema: books"),
                "defaults: {to_schema: mirror}"));

        runOnce();

        assertThat(destinationTables()).containsExactlyInAnyOrder("mirror.customer", "books.invoice");
        assertThat(destination.rows("books.invoice")).isEqualTo(source.rows("invoice"));
    }

    @Test
    void namesAreFoldedUnlessASubscriptionSaysOtherwise() {
        createMixedCaseTables();
        define("table: public.Berth", "table: public.Crane, fold_identifiers: false");

        runOnce();

        assertThat(destination.query("SELECT id FROM berth UNION ALL SELECT \"Id\" FROM \"Crane\""))
                .containsExactly("1", "2");
    }

    @Test
    void aConnectionCanKeepTheSourcesSpellingForAllItsTables() {
        createMixedCaseTables();
        wakeline.define(definition("table: public.Berth")
                .replace(destination.url(), "{url: '" + destination.url() + "', fold_identifiers: false}"));

        runOnce();

        assertReplicated("\"Berth\"");
    }

    @Test
    void anExistingEmptyTableIsUsedAsItIs() {
        destination.execute("CREATE TABLE customer (note text DEFAULT 'ours', name text, id int PRIMARY KEY)");
        define("table: public.customer, create: auto, clear: auto");

        runOnce();

        assertThat(destination.query("SELECT id, name, note FROM customer ORDER BY id"))
                .containsExactly("1|Ada|ours", "2|Bo|ours", "3|Cy|ours");
    }

    @Test
    void rowsThatWakelineDidNotLoadAreNeverCleared() {
        destination.execute(
                "CREATE TABLE customer (id int PRIMARY KEY, name text)", "INSERT INTO customer VALUES (7, 'Theirs')");
        define("table: public.customer");

        assertThat(refusedWithoutTrace("run", "--once")).contains("customer", "rows");
        assertThat(destination.query("SELECT name FROM customer")).containsExactly("Theirs");
    }

    @Test
    void tuningKeysAreSavedAndOptionValuesMatchInAnyCase() {
        wakeline.define(withGroupKey(definition("table: public.customer, create: AUTO"), "baseline_parallelism: 1")
                + "sources:\n  shop: {staging_limit: 64MB, on_staging_full: Rebaseline}\n");

        runOnce();

        assertReplicated("customer");
        assertThat(wakeline.succeed("export").stdout())
                .contains("baseline_parallelism: 1")
                .containsPattern("staging_limit: .?64 ?MB")
                .containsIgnoringCase("on_staging_full: rebaseline");
    }

    @Test
    void aConnectionsLoginAndDriverPropertiesCanBeGivenApartFromItsUrl() {
        String keys = "{url: 'postgresql://%s:%d/%s', user: %s, password: %s, properties: {ApplicationName: nightly}}"
                .formatted(
                        PostgresServer.HOST,
                        server.port(),
                        destination.name(),
                        PostgresServer.USER,
                        PostgresServer.PASSWORD);
        destination.execute("CREATE TABLE customer (id int PRIMARY KEY, name text,"
                + " writer text DEFAULT current_setting('application_name'))");
        wakeline.define(definition("table: public.customer").replace(destination.url(), keys));

        runOnce();

        assertThat(destination.query("SELECT DISTINCT writer FROM customer")).containsExactly("nightly");
    }

    private void createMixedCaseTables() {
        source.execute(
                "CREATE TABLE \"Berth\" (\"Id\" int PRIMARY KEY)",
                "CREATE TABLE \"Crane\" (\"Id\" int PRIMARY KEY)",
                "INSERT INTO \"Berth\" VALUES (1)",
                "INSERT INTO \"Crane\" VALUES (2)");
    }
}
