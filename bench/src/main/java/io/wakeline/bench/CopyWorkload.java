package io.wakeline.bench;

import io.wakeline.testkit.PostgresDatabase;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A first copy of one large table, with its primary key. */
record CopyWorkload(long rows) implements Workload {
    @Override
    public String name() {
        return "copy";
    }

    @Override
    public String description() {
        return String.format(Locale.ROOT, "%,d pgbench rows and their key", rows);
    }

    @Override
    public double target() {
        return 1.3;
    }

    @Override
    public List<Table> tables() {
        return List.of(Pgbench.ACCOUNTS);
    }

    @Override
    public void fill(PostgresDatabase source) {
        Pgbench.fillAccounts(source, rows);
    }

    @Override
    public Optional<Backlog> backlog() {
        return Optional.empty();
    }

    @Override
    public String peerName() {
        return CopyPipe.NAME;
    }

    @Override
    public Contestant peer(PostgresDatabase source, PostgresDatabase destination) {
        return new CopyPipe(source, destination, tables());
    }
}
