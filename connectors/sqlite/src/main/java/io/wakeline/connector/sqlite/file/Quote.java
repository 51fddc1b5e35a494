package io.wakeline.connector.sqlite.file;

import static java.util.stream.Collectors.joining;

import java.util.Collection;

/** Spells names and texts for SQL. */
public final class Quote {
    private Quote() {}

    public static String name(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public static String names(Collection<String> names) {
        return names.stream().map(Quote::name).collect(joining(", "));
    }

    public static String text(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
