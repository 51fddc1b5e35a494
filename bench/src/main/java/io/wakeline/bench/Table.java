package io.wakeline.bench;

import io.wakeline.testkit.PostgresDatabase;
import java.util.List;
import java.util.Optional;

/** A table of a workload. An empty {@code key} means that it has none. */
record Table(String name, String columns, String key) {
    /** Gets one row after each backlog. Commits arrive in order, so a destination that has the row has everything. */
    static final Table FINISH_LINE = new Table("finish_line", "run int NOT NULL", "run");

    String createStatement() {
        return "CREATE TABLE " + name + " (" + columns + ")";
    }

    Optional<String> keyStatement() {
        return key.isEmpty() ? Optional.empty() : Optional.of("ALTER TABLE " + name + " ADD PRIMARY KEY (" + key + ")");
    }

    /** The same text in two databases when the table has the same rows and the same primary key in both. */
    String checksum(PostgresDatabase database) {
        String rows = database.queryValue(
                "SELECT count(*) || ' rows, sum ' || coalesce(sum(hashtextextended(t::text, 0)), 0) FROM " + name
                        + " t");
        List<String> keys = database.query("SELECT pg_get_constraintdef(oid) FROM pg_constraint"
                + " WHERE contype = 'p' AND conrelid = '" + name + "'::regclass");
        return name + ": " + rows + ", " + keys;
    }
}
