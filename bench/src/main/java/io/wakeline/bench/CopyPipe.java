package io.wakeline.bench;

import io.wakeline.testkit.PostgresDatabase;
import io.wakeline.testkit.Session;
import java.util.List;

/** One psql piped into another in COPY's binary format, and then the key: a copy with no work in between. */
record CopyPipe(PostgresDatabase source, PostgresDatabase destination, List<Table> tables) implements Contestant {
    static final String NAME = "binary COPY pipe";

    private static final String PIPE = "\"$0\" -X -d \"$1\" -c \"COPY $3 TO STDOUT (FORMAT binary)\""
            + " | \"$0\" -X -d \"$2\" -c \"COPY $3 FROM STDIN (FORMAT binary)\"";

    @Override
    public void baseline() {
        throw new UnsupportedOperationException("A pipe cannot follow changes.");
    }

    @Override
    public Timing run() {
        String psql = source.server().program("psql").toString();
        // Connected beforehand, so that the peer is not charged for the benchmark's own driver.
        try (Session session = destination.begin()) {
            return Timing.of(() -> {
                for (Table table : tables) {
                    session.execute(table.createStatement());
                    session.commit();
                    Programs.run(List.of(
                            "bash", "-o", "pipefail", "-c", PIPE, psql, source.url(), destination.url(), table.name()));
                    table.keyStatement().ifPresent(session::execute);
                    session.commit();
                }
            });
        }
    }

    @Override
    public void close() {
        // Both programs have ended by now.
    }
}
