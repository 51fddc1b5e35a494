package io.wakeline.testkit.destination;

import io.wakeline.testkit.Dialect.Capability;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Destination tables with the source's foreign keys are loaded and changed in an order that the keys allow. */
public abstract class ForeignKeyContract extends DestinationContract {
    @BeforeEach
    void requireForeignKeys() {
        require(destination, Capability.FOREIGN_KEYS);
    }

    @Test
    void parentsAreWrittenBeforeTheirChildrenAndDeletedAfterThem() {
        createTeamsAndMembers("");

        source.transaction(
                "INSERT INTO team VALUES (100)",
                "INSERT INTO member VALUES (9000, 100)",
                "UPDATE member SET team_id = 100 WHERE team_id = 1",
                "DELETE FROM team WHERE id = 1",
                "DELETE FROM member WHERE team_id = 2",
                "DELETE FROM team WHERE id = 2",
                "INSERT INTO team VALUES (2)",
                "INSERT INTO member VALUES (9001, 2)");

        replicate();
        assertCopied("member", "team");
    }

    @Test
    void relatedTablesCanBeTruncatedAndBaselinedAgain() {
        createTeamsAndMembers("");

        source.transaction(
                "TRUNCATE team, member", "INSERT INTO team VALUES (1)", "INSERT INTO member VALUES (1, 1), (2, 1)");
        replicate();
        assertCopied("member", "team");

        destination.execute("DELETE FROM member WHERE id = 2");
        wakeline.succeed("baseline", GROUP);
        replicate();
        assertCopied("member", "team");
    }

    @Test
    void aDeleteThatCascadesOnBothSidesIsNoMissingRow() {
        createTeamsAndMembers("ON DELETE CASCADE");

        source.execute("DELETE FROM team WHERE id = 1");
        source.transaction(
                "DELETE FROM team WHERE id <= 5", "INSERT INTO team VALUES (2)", "INSERT INTO member VALUES (1, 2)");

        replicate();
        assertCopied("member", "team");
    }

    @Test
    void aKeyChangeThatCascadesOnBothSidesKeepsTheChildren() {
        createTeamsAndMembers("ON UPDATE CASCADE ON DELETE SET NULL");

        source.execute("UPDATE team SET id = id + 100 WHERE id <= 5", "DELETE FROM team WHERE id IN (101, 6)");

        replicate();
        assertCopied("member", "team");
    }

    @Test
    void aCascadeIntoTheChildsOwnKeyIsNoMissingRow() {
        onBothSides(
                "CREATE TABLE purchase (id int PRIMARY KEY)",
                "CREATE TABLE line (purchase_id int, position int, PRIMARY KEY (purchase_id, position),"
                        + " FOREIGN KEY (purchase_id) REFERENCES purchase (id) ON UPDATE CASCADE)");
        source.execute("INSERT INTO purchase VALUES (1), (2)", "INSERT INTO line VALUES (1, 1), (1, 2), (2, 1)");
        subscribe("line", "purchase");
        replicate();

        source.execute("UPDATE purchase SET id = 3 WHERE id = 1", "UPDATE purchase SET id = 1 WHERE id = 2");

        replicate();
        assertCopied("line", "purchase");
    }

    @Test
    void aTableThatRefersToItselfIsLoadedWhereverItsRowsPoint() {
        createEmployees();
        source.execute("INSERT INTO employee SELECT n, 60001 - n FROM generate_series(1, 60000) n");
        replicate();
        assertCopied("employee");

        source.transaction(
                "INSERT INTO employee VALUES (70002, NULL)",
                "INSERT INTO employee VALUES (70001, 70002)",
                "UPDATE employee SET boss_id = 70001 WHERE id IN (1, 70002)",
                "DELETE FROM employee WHERE id = 60000");
        replicate();
        assertCopied("employee");
    }

    @Test
    void rowsThatReferToEachOtherWithinOneStatementArrive() {
        createEmployees();
        source.execute("INSERT INTO employee VALUES (1, NULL), (2, 1), (3, 2)");
        replicate();

        source.execute("INSERT INTO employee VALUES (4, 5), (5, 6), (6, NULL)", "DELETE FROM employee WHERE id <= 3");

        replicate();
        assertCopied("employee");
    }

    /** The child comes first by name, by size and in the definition, so only the foreign key gives the order. */
    private void createTeamsAndMembers(String actions) {
        onBothSides(
                "CREATE TABLE team (id int PRIMARY KEY)",
                "CREATE TABLE member (id int PRIMARY KEY, team_id int, FOREIGN KEY (team_id) REFERENCES team (id) "
                        + actions + ")");
        source.execute(
                "INSERT INTO team SELECT generate_series(1, 10)",
                "INSERT INTO member SELECT n, 1 + n % 10 FROM generate_series(1, 1000) n");
        subscribe("member", "team");
        replicate();
        assertCopied("member", "team");
    }

    private void createEmployees() {
        onBothSides("CREATE TABLE employee (id int PRIMARY KEY, boss_id int,"
                + " FOREIGN KEY (boss_id) REFERENCES employee (id))");
        subscribe("employee");
    }
}
