package io.wakeline.app.postgresql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The SQL for a table that holds one type's samples in column {@code v}, and arrays of them in {@code a}. Each changed
 * row gets a new {@code step}, so that no insert and delete in a window cancel out.
 */
record SampleTable(TypeSamples samples, boolean keyed) {
    /** Enough rows in one window for the set-wise statements. */
    static final int MANY = 250;

    String name() {
        String type = samples.type().replace("[]", " array").replaceAll("\\W", "_");
        return "t_" + type.toLowerCase(Locale.ROOT) + (keyed ? "_keyed" : "_keyless");
    }

    /** Creates the table with enough rows for one {@link #change} of few rows and one of many. */
    List<String> create() {
        List<String> statements = new ArrayList<>();
        statements.add("CREATE TABLE %s (%s step int, v %s, a %s)"
                .formatted(name(), keyed ? "id serial PRIMARY KEY," : "", samples.type(), arrayType()));
        for (String literal : samples.literals()) {
            statements.add(insert(literal, 0, 2 * copies(MANY) + 6));
        }
        return statements;
    }

    /** Inserts, updates and deletes each sample, in about this many rows in all and at least once. */
    List<String> change(int step, int rows) {
        List<String> literals = samples.literals();
        List<String> statements = new ArrayList<>();
        for (int i = 0; i < literals.size(); i++) {
            String next = literals.get((i + 1) % literals.size());
            // Neighbours go in different numbers, so that mistaking one for the other shows.
            String someRows = "ctid IN (SELECT ctid FROM %s WHERE step = 0 AND row(v)::text = row(%s)::text LIMIT %d)"
                    .formatted(name(), literals.get(i), copies(rows) + i % 2);
            statements.add(insert(literals.get(i), step, copies(rows)));
            statements.add("UPDATE %s SET step = %d, v = %s, a = %s WHERE %s"
                    .formatted(name(), -step, next, arrayOf(next), someRows));
            statements.add("DELETE FROM " + name() + " WHERE " + someRows);
        }
        return statements;
    }

    private int copies(int rows) {
        return Math.max(1, rows / samples.literals().size());
    }

    private String insert(String literal, int step, int copies) {
        return "INSERT INTO %s (step, v, a) SELECT %d, %s, %s FROM generate_series(1, %d)"
                .formatted(name(), step, literal, arrayOf(literal), copies);
    }

    private String arrayType() {
        return samples.isArray() ? samples.type() : samples.type() + "[]";
    }

    private String arrayOf(String literal) {
        return samples.isArray() ? literal : "array_fill(" + literal + ", ARRAY[2])";
    }
}
