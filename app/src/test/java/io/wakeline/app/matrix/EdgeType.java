package io.wakeline.app.matrix;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** The catalogue: types that every make has, each with the edge values that every make can hold. */
enum EdgeType {
    BOOLEAN("boolean", "bit(1)", "boolean", "t", "f"),
    SMALLINT("smallint", "smallint", "smallint", "-32768", "32767", "0"),
    BIGINT("bigint", "bigint", "bigint", "9007199254740993", "-9223372036854775808", "9223372036854775807"),
    UNSIGNED("numeric(20, 0)", "bigint unsigned", "text", "18446744073709551615", "0"),
    MONEY("numeric(12, 2)", "decimal(12, 2)", "decimal(12, 2)", "-9999999999.99", "0.1", "0", "100"),
    LONG_DECIMAL("numeric(38, 25)", "decimal(38, 25)", "text", "0.1234567890123456789012345", "-1"),
    DOUBLE("float8", "double", "double", "1e-300", "0.30000000000000004", "1.7976931348623157e+308", "-2.5"),
    NAME("varchar(20)", "varchar(20) COLLATE utf8mb4_bin", "text", "Ann", "ann", "Änn", "", "007", "1e3"),
    TEXT(
            "text",
            "longtext",
            "text",
            "",
            " ",
            "\\N",
            "NULL",
            "a\tb\r\nc\\",
            "'\"`",
            "\uD83E\uDD86 e\u0301 é",
            "\uFEFF",
            "é".repeat(9_000)),
    BINARY("bytea", "longblob", "blob", "\\x", "\\x0000", "\\x5c4e", "\\xff0a090d27"),
    DATE("date", "date", "date", "0001-01-01", "1582-10-10", "2024-02-29", "9999-12-31"),
    TIME("time", "time(6)", "time", "00:00:00", "23:59:59.999999", "02:30:00.5"),
    TIMESTAMP(
            "timestamp",
            "datetime(6)",
            "timestamp",
            "2026-03-08 02:30:00",
            "1969-12-31 23:59:59.999999",
            "9999-12-31 23:59:59.5"),
    INSTANT("timestamptz", "timestamp(6) NULL", "timestamptz", "1970-01-01 00:00:01", "2026-11-01 05:30:00.000001"),
    UUID("uuid", "char(36)", "uuid", "00000000-0000-0000-0000-000000000000", "f23e4567-e89b-12d3-a456-426614174000"),
    JSON("json", "json", "json", "null", "{\"a\": 9007199254740993}", "[\"é\", {}]");

    private final String standard;
    private final String mySql;
    private final String sqlite;
    private final List<String> values;

    EdgeType(String standard, String mySql, String sqlite, String... values) {
        this.standard = standard;
        this.mySql = mySql;
        this.sqlite = sqlite;
        this.values = Arrays.asList(Arrays.copyOf(values, values.length + 1));
    }

    /** The last one is null. */
    List<String> samples() {
        return values;
    }

    boolean canBeKey() {
        return !List.of(DOUBLE, TEXT, BINARY, JSON, INSTANT).contains(this);
    }

    String typeIn(Make make) {
        return switch (make) {
            case POSTGRESQL -> standard;
            case MARIADB, MYSQL -> mySql;
            case SQLITE -> sqlite;
            case DUCKDB -> this == UNSIGNED ? "ubigint" : standard;
        };
    }

    /** The place for a {@link #bound} value in a statement. */
    String parameter(Make make) {
        return make == Make.POSTGRESQL || make == Make.DUCKDB ? "CAST(? AS " + typeIn(make) + ")" : "?";
    }

    Object bound(String value, Make make) {
        if (value == null) {
            return null;
        }
        return switch (this) {
            case BOOLEAN -> value.equals("t");
            case DOUBLE -> Double.valueOf(value);
            case BINARY -> HexFormat.of().parseHex(value.substring(2));
            case INSTANT -> make == Make.MARIADB || make == Make.MYSQL ? value : value + "+00:00";
            default -> value;
        };
    }

    /** A value that a driver gave, as the catalogue spells it. Only the spelling may differ between makes. */
    String plain(String value) {
        if (value == null) {
            return null;
        }
        return switch (this) {
            case BOOLEAN -> value.replaceFirst("^(1|true|b'1')$", "t").replaceFirst("^(0|false|b'0?')$", "f");
            case MONEY, LONG_DECIMAL ->
                new BigDecimal(value).stripTrailingZeros().toPlainString();
            case INSTANT -> value.replaceFirst("\\+00(:00)?$", "");
            default -> value;
        };
    }
}
