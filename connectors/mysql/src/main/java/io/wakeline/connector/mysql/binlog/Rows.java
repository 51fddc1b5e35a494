package io.wakeline.connector.mysql.binlog;

import io.wakeline.connector.mysql.wire.Packets;
import java.nio.ByteBuffer;
import java.util.BitSet;

/**
 * An event with changes to one table. Each is an image of a row, or for an update two.
 *
 * @param first the columns that each first image holds, as {@code second} are those of an update's new row
 */
public record Rows(int flags, BitSet first, BitSet second, ByteBuffer images) {
    private static final int NO_FOREIGN_KEY_CHECKS = 2;
    private static final int CASCADES_LOGGED = 16;

    public static long tableId(Event event) {
        return Packets.number(event.read(), 6);
    }

    public static Rows of(Event event) {
        ByteBuffer in = event.read().position(6);
        int flags = in.getShort();
        if (event.hasExtraData()) {
            in.position(in.position() + (in.getShort(in.position()) & 0xffff));
        }
        int columns = (int) Packets.packed(in);
        BitSet first = bits(in, columns);
        BitSet second = event.kind() == Event.Kind.UPDATE ? bits(in, columns) : first;
        return new Rows(flags, first, second, event.compressed() ? Zlib.inflate(in, false) : in);
    }

    private static BitSet bits(ByteBuffer in, int count) {
        byte[] bits = new byte[(count + 7) / 8];
        in.get(bits);
        return BitSet.valueOf(bits).get(0, count);
    }

    /** Whether foreign keys acted on these changes, and the log does not show what they did. */
    public boolean hidesCascades() {
        return (flags & (NO_FOREIGN_KEY_CHECKS | CASCADES_LOGGED)) == 0;
    }

    /** Whether what foreign keys do to these changes is in the log too. */
    public boolean logsCascades() {
        return (flags & CASCADES_LOGGED) != 0;
    }
}
