package io.wakeline.connector.mysql.destination;

import static java.util.stream.Collectors.joining;

import io.wakeline.connector.jdbc.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the session's user may do, read from SHOW GRANTS, which alone takes its roles into account. */
record Privileges(List<Grant> grants, Settings settings) {
    private static final String NAME = "(\\*|`(?:[^`]|``)+`)";
    private static final Pattern LINE =
            Pattern.compile("(GRANT|REVOKE) (.+?) ON " + NAME + "\\." + NAME + " .*", Pattern.DOTALL);
    private static final Pattern PATTERN_PART = Pattern.compile("\\\\?.", Pattern.DOTALL);

    /** A null database or table stands for all. */
    record Grant(
            boolean given,
            Set<String> privileges,
            @Nullable String database,
            @Nullable String table) {}

    static Privileges read(Sql sql, Settings settings) {
        List<Grant> grants = new ArrayList<>();
        for (String line : sql.list("SHOW GRANTS", row -> row.getString(1))) {
            Matcher found = LINE.matcher(line);
            if (found.matches()) {
                grants.add(new Grant(
                        found.group(1).equals("GRANT"),
                        Set.copyOf(List.of(found.group(2).split(", ?", -1))),
                        unquoted(found.group(3)),
                        unquoted(found.group(4))));
            }
        }
        return new Privileges(grants, settings);
    }

    /** Those of the privileges that the user lacks on a table, or on a whole database if there is none. */
    List<String> lacking(List<String> wanted, String database, @Nullable String table) {
        return wanted.stream().filter(it -> !has(it, database, table)).toList();
    }

    private boolean has(String privilege, String database, @Nullable String table) {
        List<Grant> relevant = grants.stream()
                .filter(grant -> grant.privileges().contains(privilege)
                        || grant.privileges().contains("ALL PRIVILEGES"))
                .filter(grant -> covers(grant, settings.identity(database), table))
                .toList();
        // A partial revoke takes back only what was given on all databases.
        boolean revoked = relevant.stream().anyMatch(grant -> !grant.given());
        return relevant.stream().anyMatch(grant -> grant.given() && !(revoked && grant.database() == null));
    }

    private boolean covers(Grant grant, String database, @Nullable String table) {
        String granted = grant.database();
        if (granted == null) {
            return true;
        }
        if (grant.table() == null) {
            return database.matches(wildcards(settings.identity(granted)));
        }
        return table != null
                && settings.identity(granted).equals(database)
                && settings.identity(grant.table()).equals(settings.identity(table));
    }

    private static String wildcards(String pattern) {
        return PATTERN_PART
                .matcher(pattern)
                .results()
                .map(part -> switch (part.group()) {
                    case "%" -> ".*";
                    case "_" -> ".";
                    default -> Pattern.quote(part.group().substring(part.group().length() - 1));
                })
                .collect(joining());
    }

    private static @Nullable String unquoted(String name) {
        return name.equals("*") ? null : name.substring(1, name.length() - 1).replace("``", "`");
    }
}
