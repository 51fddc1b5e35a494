package io.wakeline.connector.sqlite.file;

import static io.wakeline.spi.table.LogicalType.UNBOUNDED;

import io.wakeline.spi.table.LogicalType;
import io.wakeline.spi.table.LogicalType.Kind;
import io.wakeline.spi.table.LogicalType.Oddity;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what a column is meant to hold from its declared type. SQLite enforces no length, so none is taken. */
public final class DeclaredTypes {
    public static final LogicalType INTEGER = new LogicalType(Kind.INTEGER, 64, 0);

    private static final Pattern DIGITS = Pattern.compile("\\(\\s*([1-9]\\d{0,2})\\s*(?:,\\s*(\\d{1,3})\\s*)?\\)");
    private static final int SECOND_DIGITS = 6;

    private DeclaredTypes() {}

    public static LogicalType logical(String declaredType, boolean strict) {
        LogicalType meant = meant(declaredType.toUpperCase(Locale.ROOT), strict);
        return strict && !declaredType.equalsIgnoreCase("ANY") ? meant : meant.with(Oddity.ANYTHING);
    }

    private static LogicalType meant(String type, boolean strict) {
        return switch (type.replaceAll("\\s*\\(.*\\)", "").replaceAll("\\s+", " ")) {
            case "BOOL", "BOOLEAN" -> LogicalType.of(Kind.BOOLEAN);
            case "DATE" -> LogicalType.of(Kind.DATE);
            case "TIME" -> new LogicalType(Kind.TIME, UNBOUNDED, SECOND_DIGITS);
            case "DATETIME", "TIMESTAMP" -> new LogicalType(Kind.TIMESTAMP, UNBOUNDED, SECOND_DIGITS);
            case "TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE" -> new LogicalType(Kind.INSTANT, UNBOUNDED, SECOND_DIGITS);
            case "DECIMAL", "NUMERIC" -> decimal(type);
            case "UUID" -> LogicalType.of(Kind.UUID);
            case "JSON" -> LogicalType.of(Kind.JSON);
            case "BLOB", "TINYBLOB", "MEDIUMBLOB", "LONGBLOB", "BINARY", "VARBINARY", "BYTEA" ->
                LogicalType.of(Kind.BINARY);
            default ->
                switch (Affinity.of(type, strict)) {
                    case INTEGER -> INTEGER;
                    case REAL -> new LogicalType(Kind.FLOAT, 64, UNBOUNDED).with(Oddity.INFINITY);
                    case TEXT, BLOB, NUMERIC -> LogicalType.of(Kind.TEXT).with(Oddity.NUL);
                };
        };
    }

    private static LogicalType decimal(String type) {
        Matcher digits = DIGITS.matcher(type);
        if (!digits.find()) {
            return LogicalType.of(Kind.DECIMAL);
        }
        int scale = digits.group(2) == null ? 0 : Integer.parseInt(digits.group(2));
        return new LogicalType(Kind.DECIMAL, Math.max(Integer.parseInt(digits.group(1)), scale), scale);
    }
}
