package io.wakeline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.wakeline.testkit.Outcome;
import io.wakeline.testkit.PostgresServer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class InitIT extends ShopScenario {
    InitIT() {
        wakeline.inRealProcesses();
    }

    @Test
    void itPrintsACommentedFileWithVariablesForPasswordsAndChangesNothing() {
        List<List<String>> before = footprints();

        Outcome outcome = wakeline.succeed("init", source.url(), destination.url());

        assertThat(outcome.stdout())
                .contains("${SOURCE_PASSWORD}", "${DESTINATION_PASSWORD}", "customer", "invoice_line", "visit")
                .containsPattern("(?m)^\\s*#");
        assertThat(outcome.output()).doesNotContain(PostgresServer.PASSWORD);
        assertThat(wakeline.directory()).isEmptyDirectory();
        assertThat(footprints()).isEqualTo(before);
    }

    @Test
    void theFileThatItWritesRunsAsItIsWhateverTheTablesAreCalled() {
        source.execute("CREATE TABLE \"odd: #name\" (id int PRIMARY KEY)", "INSERT INTO \"odd: #name\" VALUES (1)");

        wakeline.succeed("init", source.url(), destination.url(), "-o", "wakeline.yaml");
        wakeline.environment("SOURCE_PASSWORD", PostgresServer.PASSWORD);
        wakeline.environment("DESTINATION_PASSWORD", PostgresServer.PASSWORD);
        runOnce();

        assertReplicated("customer", "invoice", "invoice_line", "visit", "\"odd: #name\"");
    }

    @Test
    void itNeverOverwritesAFile() {
        Path file = wakeline.write("mine.yaml", "# a day's work\n");

        assertThat(refusedWithoutTrace("init", source.url(), destination.url(), "-o", "mine.yaml"))
                .contains("mine.yaml");
        assertThat(file).hasContent("# a day's work\n");
    }
}
