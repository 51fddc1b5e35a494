package io.wakeline.bench;

import io.wakeline.testkit.PostgresDatabase;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Many small transactions, which update the same few rows again and again and insert into a table with no key. */
record OltpWorkload(long branches, long transactions) implements Workload, Workload.Backlog {
    @Override
    public String name() {
        return "oltp";
    }

    @Override
    public String description() {
        return String.format(Locale.ROOT, "backlog of %,d pgbench transactions at scale %d", transactions, branches);
    }

    @Override
    public double target() {
        return 1.25;
    }

    @Override
    public List<Table> tables() {
        return Pgbench.TABLES;
    }

    @Override
    public void fill(PostgresDatabase source) {
        Pgbench.fill(source, branches);
    }

    @Override
    public Optional<Backlog> backlog() {
        return Optional.of(this);
    }

    @Override
    public void write(PostgresDatabase source) {
        Pgbench.run(source, transactions);
    }

    @Override
    public void reset(PostgresDatabase source) {
        source.execute("TRUNCATE " + Pgbench.HISTORY.name());
    }

    @Override
    public String peerName() {
        return BuiltInReplication.NAME;
    }

    @Override
    public Contestant peer(PostgresDatabase source, PostgresDatabase destination) {
        return new BuiltInReplication(source, destination, tables());
    }
}
