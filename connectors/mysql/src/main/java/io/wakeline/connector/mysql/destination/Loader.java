package io.wakeline.connector.mysql.destination;

import static java.util.stream.Collectors.joining;

import io.wakeline.connector.mysql.wire.Errors;
import io.wakeline.spi.Failure;
import io.wakeline.spi.row.Bytes;
import io.wakeline.spi.row.Row;
import io.wakeline.spi.row.RowSink;
import io.wakeline.spi.row.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Inserts rows in batches: by LOAD DATA LOCAL, or by multi-row inserts where the server forbids that. */
final class Loader {
    /**
     * The driver sends the stream that it is handed, and opens a file only if the server asks for the one that the
     * statement names. No file can have this name.
     */
    private static final String NO_FILE = "/dev/null/wakeline";

    private static final Set<Integer> LOCAL_FORBIDDEN = Set.of(1148, 3948, 4166);
    private static final int BATCH_BYTES = 1 << 20;

    /** A value can take this many times its size in an INSERT, as a short float or a quote does. */
    private static final int MOST_GROWTH = 8;

    /** Fewer rows are not worth the second round trip of LOAD DATA. */
    private static final int FEWEST_LOADED = 16;

    private final Runner runner;
    private final int batchBytes;
    private final Bytes batch = new Bytes(1024);
    private final Bytes lines = new Bytes(1024);
    private final List<Integer> ends = new ArrayList<>();
    private final Values values = new Values();
    private boolean local;

    Loader(Runner runner, boolean local) {
        this.runner = runner;
        this.local = local;
        this.batchBytes = (int) Math.min(BATCH_BYTES, runner.packetBytes() / MOST_GROWTH);
    }

    /** Returns how many rows the table took. {@code table} is quoted. */
    long insert(String table, List<Lane> lanes, Consumer<RowSink> rows) {
        long[] taken = {0};
        clear();
        rows.accept(row -> {
            if (batch.size() + row.length() > batchBytes) {
                taken[0] += flush(table, lanes);
            }
            if (row.length() > batchBytes) {
                taken[0] += insert(table, lanes, List.of(row));
            } else {
                ends.add(batch.put(row.data(), row.offset(), row.length()).size());
            }
        });
        return taken[0] + flush(table, lanes);
    }

    private void clear() {
        batch.truncate(0);
        ends.clear();
    }

    private long flush(String table, List<Lane> lanes) {
        List<Row> rows = new ArrayList<>(ends.size());
        int start = 0;
        for (int end : ends) {
            rows.add(new Row(batch.data(), start, end - start));
            start = end;
        }
        clear();
        if (local && rows.size() >= FEWEST_LOADED) {
            try {
                return runner.load(loadStatement(table, lanes), lines(lanes, rows));
            } catch (Failure failure) {
                if (!LOCAL_FORBIDDEN.contains(Errors.code(failure))) {
                    throw failure;
                }
                local = false;
            }
        }
        return rows.isEmpty() ? 0 : insert(table, lanes, rows);
    }

    private long insert(String table, List<Lane> lanes, List<Row> rows) {
        List<@Nullable Object> parameters = new ArrayList<>(rows.size() * lanes.size());
        for (Row row : rows) {
            values.of(row);
            for (Lane lane : lanes) {
                lane.requireAllowed(values);
                parameters.add(lane.parameter(values));
            }
        }
        String one = "(" + String.join(",", Collections.nCopies(lanes.size(), "?")) + ")";
        String statement = "INSERT INTO " + table
                + lanes.stream().map(Lane::column).collect(joining(", ", " (", ") VALUES "))
                + String.join(",", Collections.nCopies(rows.size(), one));
        return rows.size() == 1 ? runner.updateRow(statement, parameters) : runner.update(statement, parameters);
    }

    private Bytes lines(List<Lane> lanes, List<Row> rows) {
        lines.truncate(0);
        for (Row row : rows) {
            values.of(row);
            for (Lane lane : lanes) {
                if (values.length(lane.place()) < 0) {
                    lane.requireAllowed(values);
                    lines.putByte('\\').putByte('N');
                } else {
                    lane.carrier().append(values, lane.place(), lines);
                }
                lines.putByte('\t');
            }
            lines.truncate(lines.size() - 1).putByte('\n');
        }
        return lines;
    }

    private static String loadStatement(String table, List<Lane> lanes) {
        StringJoiner targets = new StringJoiner(", ", " (", ")");
        StringJoiner assignments = new StringJoiner(", ", " SET ", "").setEmptyValue("");
        for (Lane lane : lanes) {
            String variable = "@v" + lane.place();
            // A SET clause makes the server forget that a 0 which it read for AUTO_INCREMENT was given.
            String expression =
                    lane.field().counts() ? variable : lane.carrier().fromVariable(variable);
            targets.add(expression == null ? lane.column() : variable);
            if (expression != null) {
                assignments.add(lane.column() + " = " + expression);
            }
        }
        return "LOAD DATA LOCAL INFILE '" + NO_FILE + "' INTO TABLE " + table + " CHARACTER SET utf8mb4" + targets
                + assignments;
    }
}
