package io.wakeline.connector.postgresql.catalog;

import io.wakeline.connector.postgresql.wire.Quote;
import io.wakeline.spi.Finding;
import io.wakeline.spi.table.TableName;
import java.util.List;

/** Findings about privileges, worded alike for sources and destinations. */
public final class Grants {
    private Grants() {}

    /** {@code object} is as GRANT spells it, such as {@code SCHEMA "public"}. */
    public static Finding missing(String connection, String user, String privilege, String object) {
        return Finding.mend(
                connection,
                "the user " + user + " lacks a privilege on " + object + ".",
                "no " + privilege,
                privilege,
                List.of("GRANT " + privilege + " ON " + object + " TO " + Quote.name(user)),
                false);
    }

    public static Finding rowSecurity(String connection, String user, TableName table) {
        return Finding.mend(
                connection,
                "row security hides rows of " + table + " from the user " + user + ".",
                "NOBYPASSRLS",
                "BYPASSRLS",
                List.of("ALTER ROLE " + Quote.name(user) + " BYPASSRLS"),
                false);
    }
}
