package io.wakeline.connector.mysql.source;

import static java.util.stream.Collectors.joining;

import io.wakeline.connector.mysql.value.Characters;
import io.wakeline.connector.mysql.value.Selected;
import io.wakeline.connector.mysql.value.ValueWriter;
import io.wakeline.connector.mysql.wire.Link;
import io.wakeline.connector.mysql.wire.Packets;
import io.wakeline.connector.mysql.wire.Quote;
import io.wakeline.connector.mysql.wire.Server;
import io.wakeline.spi.Scope;
import io.wakeline.spi.row.Bytes;
import io.wakeline.spi.row.Encoding;
import io.wakeline.spi.row.Row;
import io.wakeline.spi.row.RowSink;
import io.wakeline.spi.source.Snapshot;
import io.wakeline.spi.table.Index;
import io.wakeline.spi.table.Table;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads rows under a snapshot. A chunk is a condition on an integer that starts the primary key, or empty for all rows. */
final class ChunkReader implements Snapshot.Reader {
    private static final long CHUNK_ROWS = 250_000;

    private final Link link;
    private final Characters characters;

    /** For questions about characters, since the other connection is busy with the rows. */
    private @Nullable Link second;

    ChunkReader(Link link, Server server, Scope scope) {
        this.link = link;
        this.characters = new Characters(() -> {
            second = second == null ? server.connect(scope, "") : second;
            return second.sql();
        });
    }

    @Override
    public List<String> chunks(Table table) {
        long count = table.estimatedRows() / CHUNK_ROWS;
        Optional<String> key = table.indexes().stream()
                .filter(index -> count > 1 && index.kind() == Index.Kind.PRIMARY)
                .map(index -> index.columns().get(0))
                .filter(name -> table.columns().stream()
                        .anyMatch(column -> column.name().equals(name)
                                && Descriptions.stored(column).isInteger()))
                .map(Quote::name)
                .findFirst();
        if (key.isEmpty()) {
            return List.of("");
        }
        String column = key.get();
        List<BigInteger> ends = link.sql()
                .one(
                        "SELECT ifnull(min(" + column + "), 0), ifnull(max(" + column + "), 0) FROM "
                                + Quote.table(table.name()),
                        row -> List.of(
                                row.getBigDecimal(1).toBigInteger(),
                                row.getBigDecimal(2).toBigInteger()));
        unlock();
        BigInteger step = ends.get(1)
                .subtract(ends.get(0))
                .divide(BigInteger.valueOf(count))
                .add(BigInteger.ONE);
        return Stream.iterate(ends.get(0), from -> from.compareTo(ends.get(1)) <= 0, step::add)
                .map(from -> " WHERE " + column + " BETWEEN " + from + " AND "
                        + from.add(step).subtract(BigInteger.ONE).min(ends.get(1)))
                .toList();
    }

    @Override
    public void read(Table table, String chunk, Encoding encoding, RowSink sink) {
        List<Selected> columns = table.columns().stream()
                .map(column -> Selected.of(table.name(), Descriptions.stored(column), characters))
                .toList();
        ValueWriter[] writers = columns.stream().map(Selected::writer).toArray(ValueWriter[]::new);
        String query = "SELECT " + columns.stream().map(Selected::expression).collect(joining(", ")) + " FROM "
                + Quote.table(table.name()) + chunk;
        Packets rows = Packets.query(link, query, writers.length);
        Bytes out = new Bytes(1024);
        for (byte[] packet = rows.next(); packet != null; packet = rows.next()) {
            ByteBuffer in = ByteBuffer.wrap(packet).order(ByteOrder.LITTLE_ENDIAN);
            out.truncate(0).putShort(writers.length);
            for (ValueWriter writer : writers) {
                int length = (int) Packets.packed(in);
                int start = out.putInt(Row.NULL).size();
                if (length >= 0) {
                    writer.write(packet, in.position(), length, out);
                    out.setInt(start - 4, out.size() - start);
                    in.position(in.position() + length);
                }
            }
            sink.accept(out.toRow());
        }
        unlock();
    }

    /** Lets go of the table, so that the application's DDL waits for one chunk at most. */
    private void unlock() {
        link.sql().execute("ROLLBACK TO SAVEPOINT idle");
    }

    @Override
    public void close() {
        // The rest of an answer that was given up may be gigabytes.
        link.line().cut();
        link.close();
        if (second != null) {
            second.close();
        }
    }
}
