package io.wakeline.connector.sqlite.file;

import java.util.Locale;

/** What SQLite converts a value to, where it can, when it stores it in a column. */
public enum Affinity {
    INTEGER,
    TEXT,
    /** Nothing is converted. */
    BLOB,
    REAL,
    NUMERIC;

    public static Affinity of(String declaredType, boolean strict) {
        String type = declaredType.toUpperCase(Locale.ROOT);
        if (type.contains("INT")) {
            return INTEGER;
        }
        if (type.contains("CHAR") || type.contains("CLOB") || type.contains("TEXT")) {
            return TEXT;
        }
        if (type.contains("BLOB") || type.isEmpty() || (strict && type.equals("ANY"))) {
            return BLOB;
        }
        return type.contains("REAL") || type.contains("FLOA") || type.contains("DOUB") ? REAL : NUMERIC;
    }
}
