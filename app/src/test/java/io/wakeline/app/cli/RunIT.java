package io.wakeline.app.cli;

import static io.wakeline.app.cli.Failures.assertFailed;
import static io.wakeline.app.cli.Failures.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.wakeline.testkit.Outcome;
import io.wakeline.testkit.Running;
import io.wakeline.testkit.TcpProxy;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RunIT extends ShopScenario {
    RunIT() {
        wakeline.inRealProcesses();
    }

    @BeforeEach
    void defineCustomers() {
        define("table: public.customer");
    }

    @Test
    void sigtermEndsTheServiceWithSuccessAndItsLogIsOnStandardError() {
        Running service = wakeline.startService("run", "--listen", "off");
        awaitReplicated("customer");

        Outcome outcome = service.terminate().assertSuccess();

        assertThat(outcome.stderr()).contains("customer");
        assertThat(outcome.stdout()).isEmpty();
        assertThat(wakeline.status().running()).isFalse();
    }

    @Test
    void aSecondServiceOnOneDataFolderIsRefusedAndTheFirstCarriesOn() {
        wakeline.startService("run");

        assertThat(assertRefused(wakeline.run("run")).stderr()).contains(".wakeline");

        source.execute("INSERT INTO customer VALUES (4, 'Di')");
        wakeline.awaitCaughtUp();
        assertReplicated("customer");
    }

    @Test
    void aKilledServiceIsNotTakenForARunningOneAndDoesNotBlockTheNext() {
        wakeline.startService("run").kill();

        assertThat(wakeline.status().running()).isFalse();
        runOnce();

        assertReplicated("customer");
    }

    @Test
    void anUnreachableDatabaseEndsOnceButNotAService() {
        try (TcpProxy proxy = destination.startProxy()) {
            wakeline.define(definition("table: public.customer").replace(destination.url(), destination.url(proxy)));
            wakeline.succeed("save");
            proxy.refuse();
            wakeline.environment("WAKELINE_RETRY_SECONDS", "1");

            assertThat(assertFailed(wakeline.run("run", "--once")).stderr()).contains("reports");

            wakeline.startService("run");
            wakeline.awaitStatus("the group is retrying", status -> status.retrying("sales"));
            proxy.accept();
            awaitReplicated("customer");
        }
    }

    @Test
    void theDataOptionWinsOverTheVariableWhichWinsOverTheDefault() {
        wakeline.environment("WAKELINE_DATA", "from-variable");

        wakeline.succeed("save", "--data", "from option");
        assertThat(wakeline.directory().resolve("from option")).isNotEmptyDirectory();
        assertThat(wakeline.directory().resolve("from-variable")).doesNotExist();

        wakeline.environment("WAKELINE_DATA", "from option");
        assertThat(savedGroups()).containsExactly("sales");
        assertThat(wakeline.dataFolder()).doesNotExist();
    }

    /** The path of a Unix socket is limited to about 100 bytes. */
    @Test
    void commandsReachAServiceWhoseDataFolderHasAVeryLongPath() {
        Path folder = wakeline.directory().resolve("a rather long name/".repeat(15));
        wakeline.environment("WAKELINE_DATA", folder.toString());

        startCaughtUp();

        assertReplicated("customer");
        assertThat(folder).isNotEmptyDirectory();
    }
}
