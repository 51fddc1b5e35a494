package io.wakeline.engine.staging;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wakeline.spi.row.Row;
import io.wakeline.spi.source.Changes;
import io.wakeline.spi.source.Commit;
import io.wakeline.spi.source.Layout;
import io.wakeline.spi.source.Position;
import io.wakeline.spi.staging.Frame;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** Unpacks the frames of {@link FrameWriter}, one after another. Rows share their frame's bytes and stay good. */
public final class FrameReader {
    private final Map<ByteBuffer, Layout> known = new HashMap<>();
    private ByteBuffer in = ByteBuffer.allocate(0);

    /** Takes transactions, and says when it has had enough. */
    public interface Listener extends Changes {
        /** A transaction with this commit ordinal begins. False ends the reading before it. */
        boolean begin(long ordinal);
    }

    /**
     * Returns false if the listener ended the reading. Equal layouts are the same object, also in different frames.
     *
     * @param pendingCommit the commit ordinal of a transaction that goes on beyond this frame
     */
    public boolean read(Frame frame, LongSupplier pendingCommit, Listener listener) {
        in = frame.payload().duplicate();
        Layout[] layouts = new Layout[in.getInt()];
        for (int i = 0; i < layouts.length; i++) {
            layouts[i] = layout();
        }
        while (in.hasRemaining()) {
            byte tag = in.get();
            switch (tag) {
                case 'B' -> {
                    long ordinal = in.getLong();
                    if (!listener.begin(ordinal == 0 ? pendingCommit.getAsLong() : ordinal)) {
                        return false;
                    }
                }
                case 'I' -> listener.insert(layouts[in.getInt()], row());
                case 'U' -> listener.update(layouts[in.getInt()], row(), row());
                case 'W' -> listener.update(layouts[in.getInt()], null, row());
                case 'D' -> listener.delete(layouts[in.getInt()], row());
                case 'X' -> listener.cascade(layouts[in.getInt()], row(), null);
                case 'Y' -> listener.cascade(layouts[in.getInt()], row(), row());
                case 'R' -> listener.reload(layouts[in.getInt()], text());
                case 'T' -> {
                    List<Layout> tables = new ArrayList<>();
                    for (int left = in.getInt(); left > 0; left--) {
                        tables.add(layouts[in.getInt()]);
                    }
                    listener.truncate(tables);
                }
                case 'C' -> {
                    long ordinal = in.getLong();
                    long micros = in.getLong();
                    listener.commit(new Commit(new Position(ordinal, text()), micros));
                }
                default -> throw new IllegalStateException("a staged record has the unknown tag " + tag);
            }
        }
        return true;
    }

    private Layout layout() {
        int length = in.getInt();
        int start = in.position();
        Layout layout = known.get(in.slice(start, length));
        if (layout == null) {
            layout = Layouts.read(in);
            known.put(ByteBuffer.wrap(Arrays.copyOfRange(in.array(), start, start + length)), layout);
        }
        in.position(start + length);
        return layout;
    }

    private Row row() {
        int length = in.getInt();
        Row row = new Row(in.array(), in.position(), length);
        in.position(in.position() + length);
        return row;
    }

    private String text() {
        Row bytes = row();
        return new String(bytes.data(), bytes.offset(), bytes.length(), UTF_8);
    }
}
