package io.wakeline.engine.apply;

import io.wakeline.engine.shape.Route;
import io.wakeline.spi.Failure;
import io.wakeline.spi.destination.Search;
import io.wakeline.spi.destination.Write;
import io.wakeline.spi.destination.Writer;
import io.wakeline.spi.row.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The writes of a window that wait to be sent, each with the rows it must hit. */
final class Writes {
    private final Writer writer;
    private final String group;
    private final List<Planned> planned = new ArrayList<>();

    /** How many rows a write must hit. */
    enum Hits {
        ALL,
        /** The destination's own foreign keys may have dealt with some. */
        AT_MOST,
        ANY
    }

    private static final class Planned {
        private final Write write;
        private final Route route;
        private final Hits hits;
        private final int first;
        private int last;

        Planned(Write write, Route route, Hits hits, int first, int last) {
            this.write = write;
            this.route = route;
            this.hits = hits;
            this.first = first;
            this.last = last;
        }
    }

    Writes(Writer writer, String group) {
        this.writer = writer;
        this.group = group;
    }

    /** The write stands for changes of the transactions from {@code first} to {@code last}. */
    void add(Write write, Route route, Hits hits, int first, int last) {
        planned.add(new Planned(write, route, hits, first, last));
    }

    /**
     * Adds an insert or delete of one row to the write before it, if that is of the same kind. Foreign keys are checked
     * at the end of a statement, so rows that one source statement wrote may need one statement here too.
     */
    boolean extend(Write write, Hits hits, int transaction) {
        Planned previous = planned.isEmpty() ? null : planned.get(planned.size() - 1);
        if (previous == null || previous.hits != hits) {
            return false;
        }
        if (write instanceof Write.Insert next
                && previous.write instanceof Write.Insert run
                && run.mapping().equals(next.mapping())) {
            run.rows().addAll(next.rows());
        } else if (write instanceof Write.Delete next
                && previous.write instanceof Write.Delete run
                && run.mapping().equals(next.mapping())) {
            run.rows().addAll(next.rows());
        } else {
            return false;
        }
        previous.last = transaction;
        return true;
    }

    /** Sends them, and halts at the first that was refused or hit the wrong number of rows. */
    void send() {
        if (planned.isEmpty()) {
            return;
        }
        Writer.Outcome outcome =
                writer.write(planned.stream().map(it -> it.write).toList());
        for (int i = 0; i < outcome.counts().size(); i++) {
            Planned write = planned.get(i);
            long count = outcome.counts().get(i);
            int expected = rows(write.write).size();
            if (expected > 0
                    && write.hits != Hits.ANY
                    && (count > expected || (count < expected && write.hits == Hits.ALL))) {
                throw halt(write, () -> miscount(write, count));
            }
        }
        String refusal = outcome.refusal();
        if (refusal != null) {
            Planned write = planned.get(outcome.counts().size());
            throw halt(
                    write,
                    () -> "the destination table " + write.route.table().name() + " refused to "
                            + verb(write.write) + subject(write) + ": " + refusal
                            + " Mend that at the destination, then run `wakeline resume " + group + "`.");
        }
        planned.clear();
    }

    Set<List<String>> find(Search search) {
        send();
        return writer.find(search);
    }

    private static Halt halt(Planned write, Supplier<String> message) {
        return new Halt(
                write.first,
                write.last,
                new Halt.Refused(() -> new Failure(Failure.Kind.DATA, write.route.label() + ": " + message.get())));
    }

    private String miscount(Planned write, long count) {
        String remedy = " Mend the row and run `wakeline resume " + group + "`, or run `wakeline baseline "
                + write.route.label() + "`.";
        if (write.write instanceof Write.Insert) {
            return "the destination did not keep" + subject(write) + ". A trigger or rule there dropped it." + remedy;
        }
        return "the destination has " + (count == 0 ? "no row" : count + " rows") + " with " + identify(write) + " to "
                + verb(write.write) + ". It was changed outside Wakeline." + remedy;
    }

    private String subject(Planned write) {
        return rows(write.write).isEmpty() ? "" : " the row with " + identify(write);
    }

    private String identify(Planned write) {
        Write.OfRows ofRows = (Write.OfRows) write.write;
        return write.route.identify(
                column -> writer.show(ofRows.mapping(), ofRows.rows().get(0), column));
    }

    private static List<Row> rows(Write write) {
        return write instanceof Write.OfRows ofRows ? ofRows.rows() : List.of();
    }

    private static String verb(Write write) {
        if (write instanceof Write.Insert) {
            return "insert";
        }
        if (write instanceof Write.Delete) {
            return "delete";
        }
        return write instanceof Write.Truncate ? "be truncated" : "update";
    }
}
