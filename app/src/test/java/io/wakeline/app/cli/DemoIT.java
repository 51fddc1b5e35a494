package io.wakeline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.wakeline.testkit.Wakeline;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DemoIT {
    @RegisterExtension
    final Wakeline wakeline = new Wakeline().inRealProcesses();

    @Test
    void theDemoCopiesFollowsComparesAndSaysWhatToTryNext() {
        String output = wakeline.succeed("demo", "--once").stdout();

        assertThat(output)
                .contains("450 inserts", "45 deletes", "52,405 rows: the copy equals the shop", "wakeline sync");
        assertThat(wakeline.directory()).isEmptyDirectory();
    }

    @Test
    void theDemoLeavesAFolderThatIsInUseAlone() {
        wakeline.write("precious.txt", "mine");

        assertThat(wakeline.run("demo", "--once", "--data", ".").assertExit(2).stderr())
                .contains("empty folder");
    }
}
