package io.wakeline.testkit.workload;

import static org.assertj.core.api.Assertions.assertThat;

import io.wakeline.testkit.Database;
import io.wakeline.testkit.Sql;
import java.util.Random;

/**
 * Transfers between checking and savings accounts, each noted in a ledger. The balances show a transaction that is
 * applied in part. The ledger has no key, so it shows one that is lost or applied twice.
 */
public final class Bank {
    /** Transfers touch only the accounts up to this one. The rest are there to be copied. */
    public static final int BUSY_ACCOUNTS = 50;

    private final Database database;

    public Bank(Database database, int checkingAccounts) {
        this.database = database;
        database.execute(
                "CREATE TABLE checking (id int PRIMARY KEY, balance bigint NOT NULL, holder varchar(40))",
                "CREATE TABLE savings (id int PRIMARY KEY, balance bigint NOT NULL)",
                "CREATE TABLE ledger (account int, amount bigint)",
                "INSERT INTO checking SELECT n, 0, concat('holder-', n, '.') FROM "
                        + database.dialect().series(1, checkingAccounts),
                "INSERT INTO savings SELECT n, 0 FROM " + database.dialect().series(1, BUSY_ACCOUNTS));
    }

    public String[] tables() {
        return new String[] {"checking", "savings", "ledger"};
    }

    /** Text that only this checking account's row holds. */
    public static String holder(int account) {
        return "holder-" + account + ".";
    }

    public Workload startTransfers(long seed) {
        Random random = new Random(seed);
        return new Workload(database, session -> {
            int from = 1 + random.nextInt(BUSY_ACCOUNTS);
            int to = 1 + random.nextInt(BUSY_ACCOUNTS);
            int amount = 1 + random.nextInt(100);
            session.update("UPDATE checking SET balance = balance - ? WHERE id = ?", amount, from);
            session.update("INSERT INTO ledger VALUES (?, ?)", from, amount);
            session.update("UPDATE savings SET balance = balance + ? WHERE id = ?", amount, to);
        });
    }

    /** Asserts, in one statement, that the three tables are in a state that the source had. */
    public static void assertBalanced(Sql copy) {
        String[] totals = copy.queryValue("SELECT (SELECT -sum(balance) FROM checking WHERE id <= " + BUSY_ACCOUNTS
                        + "), (SELECT sum(balance) FROM savings), (SELECT coalesce(sum(amount), 0) FROM ledger)")
                .split("\\|");
        assertThat(totals).as("withdrawn, deposited and noted").containsOnly(totals[2]);
    }
}
