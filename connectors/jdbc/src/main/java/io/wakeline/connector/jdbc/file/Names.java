package io.wakeline.connector.jdbc.file;

import static java.util.stream.Collectors.joining;

import io.wakeline.spi.table.TableName;
import java.util.List;

/** Names and constants in standard SQL, for databases that ignore the case of ASCII letters and of no others. */
public final class Names {
    public static final String MAIN = "main";

    private Names() {}

    public static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public static String quote(TableName name) {
        return quote(name.schema()) + "." + quote(name.name());
    }

    public static String quote(List<String> names) {
        return names.stream().map(Names::quote).collect(joining(", "));
    }

    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** The same text for any two spellings of one name. */
    public static String fold(String name) {
        StringBuilder folded = new StringBuilder(name.length());
        name.chars().forEach(c -> folded.append((char) (c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c)));
        return folded.toString();
    }

    public static TableName fold(TableName name) {
        return new TableName(fold(name.schema()), fold(name.name()));
    }

    public static List<String> fold(List<String> names) {
        return names.stream().map(Names::fold).toList();
    }
}
