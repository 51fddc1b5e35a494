package io.wakeline.connector.postgresql.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.CachedQuery;
import org.postgresql.core.Field;
import org.postgresql.core.ParameterList;
import org.postgresql.core.Query;
import org.postgresql.core.QueryExecutor;
import org.postgresql.core.ResultCursor;
import org.postgresql.core.ResultHandlerBase;
import org.postgresql.core.Tuple;

/**
 * Sends several statements in one round trip, with parameters that are already in the server's binary form. JDBC has no
 * way to pass those for any type, or to tell which statement failed, so this speaks to the driver's executor.
 */
public final class Pipeline {
    /** The protocol counts a statement's parameters in 16 bits. */
    public static final int MOST_PARAMETERS = 30_000;

    private Pipeline() {}

    /** A value in binary form, and its type's OID. Null bytes are NULL. */
    // Nothing compares parameters, and the driver wants the very array.
    @SuppressWarnings("ArrayRecordComponent")
    public record Parameter(byte @Nullable [] bytes, int type) {}

    public record Command(String sql, List<Parameter> parameters) {
        public static Command of(String sql) {
            return new Command(sql, List.of());
        }
    }

    /**
     * What came back.
     *
     * @param counts rows changed or returned, for each command that ran
     * @param texts the first column of all rows returned, for commands that have one
     * @param error why the next command failed
     */
    public record Result(
            List<Long> counts, List<String> texts, @Nullable SQLException error) {}

    public static Result run(Link link, List<Command> commands) {
        QueryExecutor executor = ((BaseConnection) link.driver()).getQueryExecutor();
        Collector collector = new Collector();
        CachedQuery cached = link.sql()
                .call(c ->
                        executor.borrowQuery(commands.stream().map(Command::sql).collect(joining(";"))));
        try {
            ParameterList list = cached.query.createParameterList();
            int index = 1;
            for (Command command : commands) {
                for (Parameter parameter : command.parameters()) {
                    if (parameter.bytes() == null) {
                        list.setNull(index++, parameter.type());
                    } else {
                        list.setBinaryParameter(index++, parameter.bytes(), parameter.type());
                    }
                }
            }
            // A sequence is worth preparing only once it has recurred.
            int flags = cached.getExecuteCount() == 0 ? QueryExecutor.QUERY_ONESHOT : 0;
            cached.increaseExecuteCount();
            executor.execute(cached.query, list, collector, 0, 0, flags | QueryExecutor.QUERY_NO_BINARY_TRANSFER);
            return new Result(collector.counts, collector.texts, null);
        } catch (SQLException e) {
            return new Result(collector.counts, collector.texts, e);
        } finally {
            executor.releaseQuery(cached);
        }
    }

    /** The texts that one query returns. */
    public static List<String> query(Link link, Command command) {
        Result result = run(link, List.of(command));
        if (result.error() != null) {
            throw link.sql().failure(result.error());
        }
        return result.texts();
    }

    private static final class Collector extends ResultHandlerBase {
        private final List<Long> counts = new ArrayList<>();
        private final List<String> texts = new ArrayList<>();

        @Override
        public void handleResultRows(Query query, Field[] fields, List<Tuple> rows, @Nullable ResultCursor cursor) {
            counts.add((long) rows.size());
            for (int i = 0; fields.length > 0 && i < rows.size(); i++) {
                byte[] value = rows.get(i).get(0);
                texts.add(value == null ? "NULL" : new String(value, UTF_8));
            }
        }

        @Override
        public void handleCommandStatus(String status, long count, long insertedOid) {
            counts.add(count);
        }

        @Override
        public void handleWarning(java.sql.SQLWarning warning) {
            // Only a trigger's RAISE INFO gets past client_min_messages, and it says nothing about the write.
        }
    }
}
