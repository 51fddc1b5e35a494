package io.wakeline.connector.mysql.source;

import io.wakeline.connector.mysql.wire.Link;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What SHOW GRANTS says that the user may do on the whole server or in a whole database. */
record Privileges(List<String> grants) {
    private static final Pattern GRANT = Pattern.compile("(?s)GRANT (.+?) ON (?:\\*|`((?:[^`]|``)+)`)\\.\\* TO .*");

    static Privileges of(Link link) {
        return new Privileges(link.sql().list("SHOW GRANTS", row -> row.getString(1)));
    }

    /** With an empty schema, only grants on the whole server count. */
    boolean allows(String schema, String privilege) {
        return grants.stream()
                .map(GRANT::matcher)
                .filter(Matcher::matches)
                .filter(grant -> grant.group(2) == null
                        || grant.group(2)
                                .replace("``", "`")
                                .replaceAll("\\\\([_%])", "$1")
                                .equals(schema))
                .flatMap(grant -> Stream.of(grant.group(1).split(", ?", -1)))
                .anyMatch(held -> held.equals(privilege) || held.equals("ALL PRIVILEGES"));
    }
}
