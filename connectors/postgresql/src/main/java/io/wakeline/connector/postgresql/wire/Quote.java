package io.wakeline.connector.postgresql.wire;

import static java.util.stream.Collectors.joining;

import io.wakeline.spi.table.TableName;
import java.util.List;

/** Names and constants as PostgreSQL reads them. */
public final class Quote {
    private Quote() {}

    public static String name(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public static String name(String schema, String name) {
        return name(schema) + "." + name(name);
    }

    public static String table(TableName table) {
        return name(table.schema(), table.name());
    }

    public static String names(List<String> names) {
        return names.stream().map(Quote::name).collect(joining(", "));
    }

    /** Reads the same whatever {@code standard_conforming_strings} says. */
    public static String literal(String text) {
        String quoted = "'" + text.replace("'", "''") + "'";
        return text.contains("\\") ? "E" + quoted.replace("\\", "\\\\") : quoted;
    }
}
