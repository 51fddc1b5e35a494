package io.wakeline.connector.postgresql.source;

import io.wakeline.connector.jdbc.Sql;
import io.wakeline.connector.postgresql.wire.CopyMessages;
import io.wakeline.connector.postgresql.wire.CopyText;
import io.wakeline.connector.postgresql.wire.Link;
import io.wakeline.connector.postgresql.wire.Quote;
import io.wakeline.connector.postgresql.wire.Server;
import io.wakeline.spi.Scope;
import io.wakeline.spi.row.Bytes;
import io.wakeline.spi.row.Encoding;
import io.wakeline.spi.row.Row;
import io.wakeline.spi.row.RowSink;
import io.wakeline.spi.source.Position;
import io.wakeline.spi.source.Snapshot;
import io.wakeline.spi.table.Column;
import io.wakeline.spi.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The snapshot of a temporary slot, which the server ties exactly to a log position.
 *
 * <p>A table is locked only while one chunk is read, so the application's DDL waits for a moment and not for the whole
 * baseline. DDL that would spoil the copy shows in the table's fingerprint.
 */
record ExportedSnapshot(Position position, List<Snapshot.Reader> readers) implements Snapshot {
    private static final long CHUNK_BYTES = 32 << 20;
    static final int COPY_HEADER = 19;

    /** {@code unique} is this process's name for the snapshot: its own id, an underscore, and a number. */
    static Snapshot take(Server server, String slot, String unique, int count, Scope scope) {
        List<Link> links = new ArrayList<>();
        try (Link exporter = server.connectForReplication(scope, "")) {
            while (links.size() < count) {
                links.add(server.connect(scope, PostgresSource.SETTINGS));
            }
            endOrphans(links.get(0).sql(), slot + "_", slot + "_" + unique.substring(0, unique.indexOf('_')));
            String create =
                    "CREATE_REPLICATION_SLOT " + slot + "_" + unique + " TEMPORARY LOGICAL pgoutput EXPORT_SNAPSHOT";
            Map.Entry<Position, String> exported =
                    exporter.sql().one(create, row -> Map.entry(Lsn.parse(row.getString(2)), row.getString(3)));
            for (Link link : links) {
                link.sql()
                        .execute("SET TRANSACTION SNAPSHOT " + Quote.literal(exported.getValue()) + "; SAVEPOINT idle");
            }
            return new ExportedSnapshot(
                    exported.getKey(),
                    links.stream()
                            .<Snapshot.Reader>map(link -> new ChunkReader(link, slot))
                            .toList());
        } catch (RuntimeException e) {
            links.forEach(Link::close);
            throw e;
        }
    }

    /** A sender that waits for an open transaction does not notice that its client is gone, and keeps its slot. */
    private static void endOrphans(Sql sql, String prefix, String ownPrefix) {
        sql.transaction(() -> sql.any("""
                SELECT pg_terminate_backend(s.active_pid, 1000) FROM pg_replication_slots s
                JOIN pg_stat_activity a ON a.pid = s.active_pid AND a.usename = current_user
                WHERE s.temporary AND starts_with(s.slot_name, ?) AND NOT starts_with(s.slot_name, ?)""", prefix, ownPrefix));
    }

    @Override
    public void close() {
        readers.forEach(Snapshot.Reader::close);
    }

    /** A chunk is the end of a query: a partition and a range of its pages. */
    private record ChunkReader(Link link, String publication) implements Snapshot.Reader {
        @Override
        public List<String> chunks(Table table) {
            List<String> chunks = new ArrayList<>();
            for (Relation relation : Relation.named(link, publication, List.of(table.name()))) {
                relation.leaves().forEach(leaf -> split(leaf, chunks));
            }
            unlock();
            return chunks.isEmpty() ? List.of("ONLY " + Quote.table(table.name())) : chunks;
        }

        private void split(Relation.Member leaf, List<String> chunks) {
            long[] size = link.sql()
                    .one(
                            "SELECT pg_relation_size(?::oid), current_setting('block_size')::bigint",
                            row -> new long[] {row.getLong(1), row.getLong(2)},
                            leaf.oid());
            long pages = size[0] / size[1];
            long step = CHUNK_BYTES / size[1];
            String from = "ONLY " + Quote.table(leaf.name());
            if (pages <= step) {
                chunks.add(from);
                return;
            }
            for (long page = 0; page < pages; page += step) {
                String below = page + step < pages ? " AND ctid < '(" + (page + step) + ",0)'" : "";
                chunks.add(from + " WHERE ctid >= '(" + page + ",0)'" + below);
            }
        }

        @Override
        public void read(Table table, String chunk, Encoding encoding, RowSink sink) {
            String columns =
                    Quote.names(table.columns().stream().map(Column::name).toList());
            boolean binary = encoding == Encoding.NATIVE;
            String query =
                    "COPY (SELECT " + columns + " FROM " + chunk + ") TO STDOUT" + (binary ? " (FORMAT binary)" : "");
            link.sql().call(c -> {
                CopyMessages copy = new CopyMessages(link, query);
                Bytes buffer = new Bytes(1024);
                // Each message is one row. In binary the first also has the header, and the last is a count of -1.
                for (int skip = COPY_HEADER; copy.next(); skip = 0) {
                    if (!binary) {
                        sink.accept(CopyText.parse(copy.data(), copy.offset(), copy.length(), buffer));
                    } else if (copy.length() - skip > 2) {
                        sink.accept(new Row(copy.data(), copy.offset() + skip, copy.length() - skip));
                    }
                }
                return copy;
            });
            unlock();
        }

        private void unlock() {
            link.sql().execute("ROLLBACK TO SAVEPOINT idle");
        }

        @Override
        public void close() {
            link.close();
        }
    }
}
