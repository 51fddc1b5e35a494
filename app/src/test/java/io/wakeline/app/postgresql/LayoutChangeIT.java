package io.wakeline.app.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** DDL that changes what a table's rows mean stops the group, although the log may show nothing of it. */
class LayoutChangeIT extends PostgresPair {
    @BeforeEach
    void copyTables() {
        source.execute(
                "CREATE TYPE mood AS ENUM ('sad', 'glad')",
                "CREATE TABLE widget (id int PRIMARY KEY, m mood, v int)",
                "CREATE TABLE other (id int PRIMARY KEY)",
                "INSERT INTO widget VALUES (1, 'sad', 1), (2, 'glad', 2)");
        baseline("widget", "other");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER TABLE widget ADD COLUMN added int DEFAULT 7",
                "ALTER TABLE widget DROP COLUMN v",
                "ALTER TABLE widget RENAME COLUMN v TO w",
                "ALTER TABLE widget ALTER COLUMN v TYPE bigint",
                "ALTER TABLE widget ALTER COLUMN v TYPE int USING v * 100",
                "ALTER TABLE widget DROP COLUMN v, ADD COLUMN v int",
                "ALTER TYPE mood RENAME VALUE 'sad' TO 'blue'",
                "ALTER TYPE mood ADD VALUE 'calm' BEFORE 'glad'"
            })
    void aChangeWithNoRowAfterItStopsTheGroupUntilABaselineReshapesTheTable(String change) {
        source.execute(change);
        assertThat(replicateUntilError()).contains("widget", "baseline");

        source.execute(
                "INSERT INTO widget (id, m) SELECT 3, (enum_range(NULL::mood))[2]", "INSERT INTO other VALUES (1)");
        wakeline.succeed("baseline", GROUP + "/widget");
        replicate();

        assertCopied("widget", "other");
        assertThat(destination.query(columnsOf("widget"))).isEqualTo(source.query(columnsOf("widget")));
    }

    @Test
    void aRunningServiceAppliesNoRowOfTheNewLayoutAndGoesOnAfterABaseline() {
        startStreaming();
        List<String> before = destination.rows("widget");

        source.transaction(
                "UPDATE widget SET v = 5 WHERE id = 1",
                "ALTER TABLE widget ADD COLUMN added text",
                "INSERT INTO widget VALUES (3, 'sad', 3, 'new')",
                "INSERT INTO other VALUES (1)");
        assertThat(wakeline.run("wait", "--timeout", "60").assertExit(1).stderr())
                .contains("widget", "baseline");
        assertThat(destination.rows("widget")).isEqualTo(before);
        assertThat(destination.count("other")).isZero();

        wakeline.succeed("baseline", GROUP + "/widget");
        wakeline.awaitCaughtUp();
        source.execute("UPDATE widget SET added = 'streamed'");
        awaitCopied("widget", "other");
    }

    @Test
    void aRunningServiceNoticesASilentRewriteByItself() {
        startStreaming();

        source.execute("ALTER TABLE widget ALTER COLUMN v TYPE int USING v * 100");

        assertThat(wakeline.awaitStatus(
                                "the group stops", status -> status.state(GROUP).equals("error"))
                        .error(GROUP))
                .contains("widget", "baseline");
    }

    @ParameterizedTest
    @ValueSource(strings = {"DROP TABLE widget", "ALTER TABLE widget RENAME TO gadget"})
    void aTableThatIsGoneStopsTheGroupAndItsCopyIsKept(String change) {
        source.execute(change);

        assertThat(replicateUntilError()).contains("widget", "baseline");
        assertThat(destination.count("widget")).isEqualTo(2);
    }

    @Test
    void aTableReplacedByAnotherOfTheSameNameStopsTheGroup() {
        source.transaction(
                "CREATE TABLE replacement (LIKE widget INCLUDING ALL)",
                "INSERT INTO replacement VALUES (9, 'glad', 9)",
                "DROP TABLE widget",
                "ALTER TABLE replacement RENAME TO widget");

        assertStopsUntilBaseline();
    }

    @ParameterizedTest(name = "put back: {0}")
    @ValueSource(booleans = {false, true})
    void aTableTakenOutOfThePublicationStopsTheGroup(boolean putBack) {
        String alter = "ALTER PUBLICATION "
                + source.queryValue("SELECT pubname FROM pg_publication_tables WHERE tablename = 'widget'");
        source.execute(alter + " DROP TABLE widget", "UPDATE widget SET v = 0");
        if (putBack) {
            source.execute(alter + " ADD TABLE widget");
        }

        assertStopsUntilBaseline();
    }

    @Test
    void maintenanceThatKeepsTheRowsDoesNotStopTheGroup() {
        List<String> maintenance = List.of(
                "VACUUM FULL widget",
                "ALTER TABLE widget ALTER COLUMN v SET DEFAULT 5",
                "CREATE INDEX ON widget (v)",
                "GRANT SELECT ON widget TO PUBLIC");
        startStreaming();

        for (String statement : maintenance) {
            source.execute(statement, "UPDATE widget SET v = v + 1");
            wakeline.awaitCaughtUp();
            assertCopied("widget");
        }
    }

    private void assertStopsUntilBaseline() {
        assertThat(replicateUntilError()).contains("widget", "baseline");

        wakeline.succeed("baseline", GROUP + "/widget");
        replicate();
        source.execute("UPDATE widget SET v = v + 1");
        replicate();
        assertCopied("widget");
    }
}
