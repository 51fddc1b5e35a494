package io.wakeline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.wakeline.testkit.ChildProcess;
import io.wakeline.testkit.Outcome;
import io.wakeline.testkit.PostgresServer;
import io.wakeline.testkit.Status;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SyncIT extends ShopScenario {
    @Test
    void twoUrlsAreEnoughToCopyEveryTableAndLaterWhatChanged() {
        syncOnce();

        assertThat(destinationTables()).containsExactlyInAnyOrder("customer", "invoice", "invoice_line", "visit");
        assertReplicated("customer", "invoice", "invoice_line", "visit");

        source.execute("UPDATE customer SET name = 'Ann' WHERE id = 1", "DELETE FROM visit");
        syncOnce();

        assertReplicated("customer", "visit");
        Status status = wakeline.status();
        assertThat(each(status.json().path("sources"), "name")).containsExactly("source");
        assertThat(status.subscription("sync", "customer").path("updates").asLong())
                .isOne();
    }

    @Test
    void withoutOnceItFollowsChangesUntilItIsStopped() {
        ChildProcess service = wakeline.start("sync", source.url(), destination.url(), "--listen", "off");
        awaitReplicated("customer");

        source.execute("INSERT INTO customer VALUES (4, 'Di')");
        wakeline.awaitCaughtUp();

        assertReplicated("customer");
        service.terminate().assertSuccess();
    }

    @Test
    void tablesAndTheGroupsNameCanBeChosen() {
        syncOnce("--table", "public.invoice*", "--table", "customer", "--name", "sales");

        assertThat(destinationTables()).containsExactlyInAnyOrder("customer", "invoice", "invoice_line");
        assertThat(savedGroups()).containsExactly("sales");
    }

    @Test
    void aTableLeftOutOfALaterCallIsDroppedOnlyWithPrune() {
        syncOnce("--name", "sales", "--table", "customer", "--table", "invoice");

        source.execute("INSERT INTO invoice VALUES (3, 1)");
        syncOnce("--name", "sales", "--table", "customer");
        assertReplicated("invoice");

        syncOnce("--name", "sales", "--table", "customer", "--prune");
        assertThat(savedSubscriptions()).containsExactly("customer");
    }

    @Test
    void keepCaseKeepsTheSourcesSpelling() {
        source.execute("CREATE TABLE \"Berth\" (\"Id\" int PRIMARY KEY)", "INSERT INTO \"Berth\" VALUES (7)");

        syncOnce("--table", "Berth", "--keep-case");

        assertThat(destination.query("SELECT \"Id\" FROM \"Berth\"")).containsExactly("7");
    }

    @Test
    void theOtherSpellingsOfAUrlWork() {
        String jdbc = "jdbc:postgresql://%s:%d/%s?user=%s&password=%s"
                .formatted(
                        PostgresServer.HOST,
                        server.port(),
                        destination.name(),
                        PostgresServer.USER,
                        PostgresServer.PASSWORD);

        Outcome outcome = wakeline.succeed("sync", source.url().replace("postgresql:", "postgres:"), jdbc, "--once");

        assertReplicated("customer");
        assertThat(outcome.output() + wakeline.succeed("export").output()).doesNotContain(PostgresServer.PASSWORD);
    }

    private void syncOnce(String... options) {
        Stream<String> call = Stream.of("sync", source.url(), destination.url(), "--once");
        wakeline.succeed(Stream.concat(call, Stream.of(options)).toArray(String[]::new));
    }
}
