package io.wakeline.bench;

import io.wakeline.testkit.PostgresDatabase;
import java.util.List;

/** The tables that {@code pgbench -i} makes, spelled out so that a peer can create them too, and its transactions. */
final class Pgbench {
    static final Table ACCOUNTS =
            new Table("pgbench_accounts", "aid int NOT NULL, bid int, abalance int, filler char(84)", "aid");
    static final Table HISTORY =
            new Table("pgbench_history", "tid int, bid int, aid int, delta int, mtime timestamp, filler char(22)", "");
    static final List<Table> TABLES = List.of(
            ACCOUNTS,
            new Table("pgbench_branches", "bid int NOT NULL, bbalance int, filler char(88)", "bid"),
            new Table("pgbench_tellers", "tid int NOT NULL, bid int, tbalance int, filler char(84)", "tid"),
            HISTORY);

    private static final int ACCOUNTS_PER_BRANCH = 100_000;
    private static final int TELLERS_PER_BRANCH = 10;
    private static final int CLIENTS = 4;

    private Pgbench() {}

    static void fill(PostgresDatabase database, long branches) {
        database.execute(
                "INSERT INTO pgbench_branches SELECT n, 0 FROM generate_series(1, " + branches + ") n",
                "INSERT INTO pgbench_tellers SELECT n, (n - 1) / " + TELLERS_PER_BRANCH + " + 1, 0"
                        + " FROM generate_series(1, " + branches * TELLERS_PER_BRANCH + ") n");
        fillAccounts(database, branches * ACCOUNTS_PER_BRANCH);
    }

    static void fillAccounts(PostgresDatabase database, long rows) {
        database.execute("INSERT INTO pgbench_accounts SELECT n, (n - 1) / " + ACCOUNTS_PER_BRANCH + " + 1, 0, ''"
                + " FROM generate_series(1, " + rows + ") n");
    }

    /** Runs the standard transaction (three updates and an insert), without waiting for the disk at each commit. */
    static void run(PostgresDatabase database, long transactions) {
        Programs.run(List.of(
                database.server().program("pgbench").toString(),
                "--no-vacuum",
                "--protocol=prepared",
                "--random-seed=1",
                "--client=" + CLIENTS,
                "--jobs=2",
                "--transactions=" + (transactions + CLIENTS - 1) / CLIENTS,
                database.url() + "?options=-csynchronous_commit%3Doff"));
    }
}
