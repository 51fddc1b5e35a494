package io.wakeline.engine.definition;

import io.wakeline.spi.table.TableName;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The value of {@code table} or {@code except}: {@code schema.table} or a bare name, in which * stands for any text.
 * Inside double quotes a dot or a star is itself.
 */
public final class TablePattern {
    private static final Pattern TOKEN = Pattern.compile("(?s)\"((?:[^\"]|\"\")+)\"|.");
    private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[^.*\"]+");
    /** Stands between schema and name in what is matched, as no name can hold it. */
    private static final String SEPARATOR = "\0";

    private final String text;
    private final boolean pattern;
    private final boolean qualified;
    private final String regex;

    private TablePattern(String text, boolean pattern, boolean qualified, String regex) {
        this.text = text;
        this.pattern = pattern;
        this.qualified = qualified;
        this.regex = regex;
    }

    public static TablePattern of(String text) {
        StringBuilder regex = new StringBuilder();
        boolean pattern = false;
        boolean qualified = false;
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            if (token.group(1) != null) {
                regex.append(Pattern.quote(token.group(1).replace("\"\"", "\"")));
            } else if (token.group().equals("*")) {
                pattern = true;
                regex.append("[^\\x00]*");
            } else if (token.group().equals(".")) {
                qualified = true;
                regex.append("[.\\x00]");
            } else {
                regex.append(Pattern.quote(token.group()));
            }
        }
        return new TablePattern(text, pattern, qualified, regex.toString());
    }

    /** The text that names this table and no other. */
    public static String naming(TableName table) {
        return part(table.schema()) + "." + part(table.name());
    }

    private static String part(String name) {
        return NEEDS_NO_QUOTES.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    public boolean isPattern() {
        return pattern;
    }

    /** The tables that it stands for. The closest reading that finds any wins: exact case first, then any case. */
    public List<TableName> select(Collection<TableName> tables) {
        for (int flags : new int[] {0, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE}) {
            Predicate<String> matches = Pattern.compile(regex, flags).asMatchPredicate();
            List<Predicate<TableName>> readings = List.of(
                    table -> qualified && matches.test(table.schema() + SEPARATOR + table.name()),
                    table -> matches.test(table.name()),
                    table -> text.equals(table.name()) || text.equals(table.toString()));
            for (Predicate<TableName> reading : readings) {
                List<TableName> found = tables.stream().filter(reading).toList();
                if (!found.isEmpty()) {
                    return found;
                }
            }
        }
        return List.of();
    }
}
