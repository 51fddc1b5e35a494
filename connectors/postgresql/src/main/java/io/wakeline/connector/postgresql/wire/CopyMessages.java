package io.wakeline.connector.postgresql.wire;

import io.wakeline.spi.row.Bytes;
import java.io.IOException;
import java.lang.reflect.Field;
import java.sql.SQLException;
import org.postgresql.copy.CopyOut;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.PGStream;
import org.postgresql.core.QueryExecutorBase;
import org.postgresql.core.VisibleBufferedInputStream;

/**
 * The messages of a {@code COPY TO STDOUT}, one for each row. The driver takes a lock and makes an array for each, which
 * is most of what a plain copy costs Wakeline, so small ones are read where they lie in the driver's buffer. They do not
 * change its state, and it still handles every other message.
 */
public final class CopyMessages {
    private static final int HEADER = 5;
    private static final int LARGEST_IN_PLACE = 4096;

    private final CopyOut copy;
    private final VisibleBufferedInputStream input;
    private byte[] data = new byte[0];
    private int offset;
    private int length;

    /** Starts the statement. */
    public CopyMessages(Link link, String query) throws SQLException {
        copy = link.driver().getCopyAPI().copyOut(query);
        Object executor = ((BaseConnection) link.driver()).getQueryExecutor();
        Object stream = field(QueryExecutorBase.class, "pgStream", executor);
        input = (VisibleBufferedInputStream) field(PGStream.class, "pgInput", stream);
    }

    private static Object field(Class<?> type, String name, Object of) {
        try {
            Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            return field.get(of);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this is not the PostgreSQL driver that Wakeline was built with", e);
        }
    }

    /** Moves to the next message, which is good until the next call. False once the statement has ended. */
    public boolean next() throws SQLException {
        try {
            if (input.ensureBytes(HEADER) && input.getBuffer()[input.getIndex()] == 'd') {
                length = Bytes.intAt(input.getBuffer(), input.getIndex() + 1) - Integer.BYTES;
                if (length >= 0 && length <= LARGEST_IN_PLACE && input.ensureBytes(HEADER + length)) {
                    data = input.getBuffer();
                    offset = input.getIndex() + HEADER;
                    return input.skip((long) HEADER + length) > 0;
                }
            }
        } catch (IOException e) {
            throw new SQLException("The connection was lost during a copy.", "08006", e);
        }
        byte[] message = copy.readFromCopy();
        if (message != null) {
            data = message;
            offset = 0;
            length = message.length;
        }
        return message != null;
    }

    public byte[] data() {
        return data;
    }

    public int offset() {
        return offset;
    }

    public int length() {
        return length;
    }
}
