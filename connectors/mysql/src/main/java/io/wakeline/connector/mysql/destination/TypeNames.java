package io.wakeline.connector.mysql.destination;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the types of {@code type_map}, and spells them as the catalogue will. */
final class TypeNames {
    private static final Pattern COLLATED = Pattern.compile("(.+) collate (\\w+)");
    private static final Pattern TYPE = Pattern.compile("(?:tiny|small|medium|big)?int(?:\\(\\d{1,2}\\))?(?: unsigned)?"
            + "|decimal\\((?:[1-5]?\\d|6[0-5]),[1-3]?\\d\\)(?: unsigned)?|float|double|bit\\(\\d{1,2}\\)"
            + "|(?:var)?(?:char|binary)\\(\\d{1,5}\\)|(?:tiny|medium|long)?(?:text|blob)|json|uuid|date|year"
            + "|(?:time|datetime|timestamp)(?:\\([1-6]\\))?");
    private static final Map<String, String> ALIASES = Map.of(
            "bool", "tinyint(1)",
            "boolean", "tinyint(1)",
            "real", "double",
            "double precision", "double",
            "decimal", "decimal(10,0)",
            "char", "char(1)",
            "bit", "bit(1)");

    private TypeNames() {}

    /** Empty unless the text is just a type whose values Wakeline can check, perhaps with a collation. */
    static Optional<SqlType> read(String text, boolean mariaDb) {
        String name =
                text.strip().toLowerCase(Locale.ROOT).replaceAll("\\s+", " ").replaceAll(" (?=[(),])|(?<=[(,]) ", "");
        Matcher collated = COLLATED.matcher(name);
        String collation = collated.matches() ? collated.group(2) : "";
        name = (collation.isEmpty() ? name : collated.group(1))
                .replaceFirst("^integer", "int")
                .replaceFirst("^numeric", "decimal")
                .replaceFirst("^(decimal\\(\\d+)\\)", "$1,0)")
                .replaceFirst("(?<=time|stamp)\\(0\\)", "");
        name = mariaDb && name.equals("json") ? "longtext" : ALIASES.getOrDefault(name, name);
        SqlType type = SqlType.of(name);
        return TYPE.matcher(name).matches() && (collation.isEmpty() || type.isText())
                ? Optional.of(type.collate(collation))
                : Optional.empty();
    }
}
