package io.wakeline.app.mysql;

import io.wakeline.testkit.MySqlFlavour;
import java.util.ArrayList;
import java.util.List;

/** Edge values of each type of MySQL and MariaDB, with the text that PostgreSQL must show for them. */
final class SourceSamples {
    record Sample(String type, String literal, String expected) {}

    private final List<Sample> samples = new ArrayList<>();

    private SourceSamples() {}

    static List<Sample> of(MySqlFlavour flavour) {
        SourceSamples all = new SourceSamples();
        all.numbers();
        all.texts();
        all.times();
        if (flavour == MySqlFlavour.MARIADB) {
            all.ofMariaDb();
        } else {
            all.ofMySql();
        }
        return all.samples;
    }

    private void numbers() {
        same("tinyint", "-128", "127");
        same("tinyint unsigned", "255");
        same("smallint unsigned", "65535");
        same("mediumint", "-8388608");
        same("mediumint unsigned", "16777215");
        same("int unsigned", "4294967295");
        same("int(8) zerofill", "42");
        same("bigint", "-9223372036854775808", "9007199254740993");
        same("bigint unsigned", "18446744073709551615");
        same("decimal(65,30)", "-" + "9".repeat(35) + "." + "9".repeat(30), "0." + "0".repeat(29) + "1");
        same("decimal(5,5)", "-0.00001", "0.00000");
        same("decimal(18,0)", "100000000000000000");
        same("decimal(6,2) zerofill", "1.50");
        same("float", "0.1", "1.6777216e+07", "1.1754944e-38");
        same("float(7,2)", "12345.67");
        same("double", "1e-300", "1.7976931348623157e+308", "0.30000000000000004", "5e-324");
        add("bit(1)", "1", "t");
        add("bit(9)", "257", "257");
        add("bit(64)", "18446744073709551615", "18446744073709551615");
    }

    private void texts() {
        same("varchar(9) CHARACTER SET latin1", "é€", "\u0081");
        same("varchar(9) CHARACTER SET utf16", "é\uD83E\uDD86", "\uFEFFa");
        same("varchar(9) CHARACTER SET utf32", "\uFEFF\uD83E\uDD86");
        same("char(9) CHARACTER SET ucs2", "日本");
        same("varchar(9) CHARACTER SET gbk", "汉a字");
        same("tinytext CHARACTER SET sjis", "ｱ表");
        same("varchar(9) CHARACTER SET cp1251", "Ёж");
        same("char(100)", "é", "");
        same("varchar(300)", "a ", "x".repeat(300));
        same("mediumtext", "long");
        add("char(4)", "'a  '", "a");
        add("binary(4)", "X'0100'", "\\x01000000");
        add("varbinary(4)", "X'0000'", "\\x0000");
        add("tinyblob", "X''", "\\x");
        same("enum('a,b','é','')", "a,b", "é", "");
        add("enum('it''s','x\\\\y')", "2", "x\\y");
        same("set('a','b','c') CHARACTER SET latin1", "a,c", "");
        add("point", "POINT(1, 2)", "\\x000000000101000000000000000000f03f0000000000000040");
    }

    private void times() {
        same("date", "1582-10-10", "0001-01-01", "9999-12-31");
        same("datetime", "2026-03-08 02:30:00");
        same("datetime(3)", "1582-10-10 23:59:59.01");
        same("datetime(6)", "9999-12-31 23:59:59.999999");
        add("timestamp NULL", "'1970-01-01 00:00:01'", "1970-01-01 00:00:01+00");
        add("timestamp(5) NULL", "'2026-03-08 07:30:00.00001'", "2026-03-08 07:30:00.00001+00");
        same("time", "838:59:59", "-838:59:59", "00:00:00");
        same("time(1)", "-00:00:00.5", "-01:00:01.9");
        same("time(4)", "-00:00:01.0001");
        same("time(6)", "-00:00:00.000001", "100:00:00.5");
        add("year", "0", "0");
        same("year", "1901", "2155");
    }

    private void ofMariaDb() {
        same("json", "{\"b\":  9007199254740993.10, \"a\": null}", "null");
        same("uuid", "123e4567-e89b-12d3-a456-426614174000", "00000001-0002-4003-8004-000000000000");
        same("inet6", "2001:db8::ff00:42:0", "::ffff:192.0.2.1", "::");
        same("inet4", "192.0.2.0");
        same("text COMPRESSED", "x".repeat(500), "short", "");
    }

    private void ofMySql() {
        same(
                "json",
                "null",
                "{\"a\": [1, -70000, 18446744073709551615, true, null, {}], \"é\": \"x\\n\\\"\\u0001\"}",
                "[0.1, 1e-300, 1.5e300, 100.0, -0.0]");
        add("json", "JSON_ARRAY(repeat('x', 70000), 70000)", "[\"" + "x".repeat(70_000) + "\", 70000]");
        add(
                "json",
                "JSON_ARRAY(1.25, DATE '2026-03-08', TIME '-01:02:03.5', TIMESTAMP '2026-03-08 02:30:00', X'01')",
                "[1.25, \"2026-03-08\", \"-01:02:03.500000\", \"2026-03-08 02:30:00.000000\", \"base64:type15:AQ==\"]");
        same("double", "-0");
        add("vector(1)", "STRING_TO_VECTOR('[1]')", "\\x0000803f");
    }

    private void same(String type, String... values) {
        for (String value : values) {
            add(type, "'" + value.replace("\\", "\\\\") + "'", value);
        }
    }

    private void add(String type, String literal, String expected) {
        samples.add(new Sample(type, literal, expected));
    }
}
