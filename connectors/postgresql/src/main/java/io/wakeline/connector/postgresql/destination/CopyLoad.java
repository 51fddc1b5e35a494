package io.wakeline.connector.postgresql.destination;

import io.wakeline.connector.postgresql.wire.CopyText;
import io.wakeline.connector.postgresql.wire.Link;
import io.wakeline.spi.destination.Mapping;
import io.wakeline.spi.row.Bytes;
import io.wakeline.spi.row.Encoding;
import io.wakeline.spi.row.Row;
import io.wakeline.spi.row.RowSink;
import io.wakeline.spi.row.Values;
import java.util.List;
import org.postgresql.copy.CopyIn;

/** One COPY into a table. The binary format's rows are Wakeline's own, so they pass through untouched. */
final class CopyLoad implements RowSink {
    private static final byte[] SIGNATURE = {'P', 'G', 'C', 'O', 'P', 'Y', '\n', (byte) 0xff, '\r', '\n', 0};
    private static final int FLUSH_BYTES = 64 * 1024;

    private final Link link;
    private final CopyIn copy;
    private final boolean binary;
    private final List<Integer> columns;
    private final boolean allColumns;
    private final Bytes buffer = new Bytes(FLUSH_BYTES + 4096);
    private final Values values = new Values();

    CopyLoad(Link link, Statements statements, Mapping mapping, boolean freeze) {
        this.link = link;
        this.binary = mapping.encoding() == Encoding.NATIVE;
        this.columns = statements.writable();
        this.allColumns = columns.size() == mapping.columns().size();
        this.copy = link.sql().call(c -> link.driver().getCopyAPI().copyIn(statements.copy(freeze)));
        if (binary) {
            buffer.put(SIGNATURE, 0, SIGNATURE.length).putInt(0).putInt(0);
        }
    }

    @Override
    public void accept(Row row) {
        if (binary && allColumns) {
            buffer.put(row.data(), row.offset(), row.length());
        } else if (binary) {
            values.of(row);
            buffer.putShort(columns.size());
            columns.forEach(column -> values.copy(column, buffer));
        } else {
            values.of(row);
            for (int i = 0; i < columns.size(); i++) {
                CopyText.write(values, columns.get(i), buffer);
                buffer.putByte(i + 1 < columns.size() ? '\t' : '\n');
            }
        }
        if (buffer.size() >= FLUSH_BYTES) {
            flush();
        }
    }

    /** Returns the number of rows that the server took. */
    long finish() {
        if (binary) {
            buffer.putShort(-1);
        }
        flush();
        return link.sql().call(c -> copy.endCopy());
    }

    private void flush() {
        link.sql().call(c -> {
            copy.writeToCopy(buffer.data(), 0, buffer.size());
            return copy;
        });
        buffer.truncate(0);
    }
}
