package io.wakeline.spi.source;

import io.wakeline.spi.row.Encoding;
import io.wakeline.spi.row.RowSink;
import io.wakeline.spi.table.Table;
import java.util.List;

/** The source's tables exactly as they were at one position. */
public interface Snapshot extends AutoCloseable {
    /** It holds every commit up to here, and none after. */
    Position position();

    /** Each reader is for one thread. */
    List<Reader> readers();

    @Override
    void close();

    /** One connection that sees the snapshot. */
    interface Reader extends AutoCloseable {
        /** Splits a table into at least one chunk; together they hold each row once. Any reader can read them. */
        List<String> chunks(Table table);

        void read(Table table, String chunk, Encoding encoding, RowSink sink);

        @Override
        void close();
    }
}
