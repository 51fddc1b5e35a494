package io.wakeline.app.matrix;

import io.wakeline.testkit.Database;
import io.wakeline.testkit.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Tables with random columns and keys, and random transactions on so few rows that most changes meet earlier ones. */
final class RandomSchema {
    private static final int TABLES = 5;
    private static final int ROWS = 12;
    private static final List<String> CONSTRAINTS = List.of(
            "", ", PRIMARY KEY (n)", ", PRIMARY KEY (c0, n)", ", UNIQUE (n)", ", PRIMARY KEY (n), UNIQUE (c0, n)");

    private final Database source;
    private final Random random;
    private final List<SampleTable> tables = new ArrayList<>();

    RandomSchema(Database source, Make make, Random random) {
        this.source = source;
        this.random = random;
        List<EdgeType> all = List.of(EdgeType.values());
        for (int i = 0; i < TABLES; i++) {
            List<EdgeType> types = new ArrayList<>();
            types.add(pick(all.stream().filter(EdgeType::canBeKey).toList()));
            Stream.generate(() -> pick(all)).limit(random.nextInt(6)).forEach(types::add);
            tables.add(new SampleTable(source, make, "t" + i, types, pick(CONSTRAINTS)));
        }
    }

    List<SampleTable> tables() {
        return tables;
    }

    void change(int transactions) {
        try (Session session = source.begin()) {
            for (int i = 0; i < transactions; i++) {
                for (int changes = 1 + random.nextInt(5); changes > 0; changes--) {
                    change(session, pick(tables));
                }
                session.commit();
            }
        }
    }

    private void change(Session session, SampleTable table) {
        int n = random.nextInt(ROWS);
        int other = random.nextInt(ROWS);
        List<String> old = table.row(n);
        List<String> values = new ArrayList<>();
        for (EdgeType type : table.types()) {
            // The first column may be in the key, so it never gets the last sample, NULL.
            List<String> allowed = type.samples().subList(0, type.samples().size() - (values.isEmpty() ? 1 : 0));
            values.add(old != null && random.nextBoolean() ? old.get(values.size()) : pick(allowed));
        }
        if (old == null) {
            table.insert(session, n, values);
        } else if (random.nextInt(4) == 0) {
            table.delete(session, n);
        } else {
            table.update(session, n, table.row(other) == null ? other : n, values);
        }
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
