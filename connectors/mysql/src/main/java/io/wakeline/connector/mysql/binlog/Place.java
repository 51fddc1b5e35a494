package io.wakeline.connector.mysql.binlog;

import io.wakeline.connector.mysql.wire.Link;
import io.wakeline.spi.Failure;
import io.wakeline.spi.source.Position;

/**
 * A place in the binary log.
 *
 * @param stamp tells this file from another of its name, as after a restore; empty where that is not known
 */
public record Place(String file, long offset, String stamp) {
    public static final int FIRST_OFFSET = 4;

    /** A file may hold a terabyte, and there may be eight million of them. */
    private static final int OFFSET_BITS = 40;

    /** Where the next transaction will be logged. */
    public static Place end(Link link) {
        return link.sql()
                .first(statusQuery(link), row -> new Place(row.getString(1), row.getLong(2), ""))
                .orElseThrow(() ->
                        Failure.stopped("The source's binary log is off. `wakeline check` says how to turn it on."));
    }

    public static String statusQuery(Link link) {
        return link.release().isMySqlFrom(80200) ? "SHOW BINARY LOG STATUS" : "SHOW MASTER STATUS";
    }

    /** Reads the text of {@link #position}. */
    public static Place parse(String text) {
        int colon = text.lastIndexOf(':');
        String[] rest = text.substring(colon + 1).split("/", -1);
        return new Place(text.substring(0, colon), Long.parseLong(rest[0]), rest.length > 1 ? rest[1] : "");
    }

    public long ordinal() {
        return Long.parseLong(file.substring(file.lastIndexOf('.') + 1)) << OFFSET_BITS | offset;
    }

    public Position position() {
        return new Position(ordinal(), stamp.isEmpty() ? toString() : this + "/" + stamp);
    }

    @Override
    public String toString() {
        return file + ":" + offset;
    }
}
